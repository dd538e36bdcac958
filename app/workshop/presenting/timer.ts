import { atom } from 'nanostores'
import { newId } from '../../core/board/new-id'
import {
  CLOSE_MILLISECONDS,
  MAX_TIMER_MILLISECONDS,
  type Participant,
  type RoomState,
  type TimerSetting,
} from '../room-state'

const DRIFT_MILLISECONDS = 250
/** A timer that has run out, or that was left paused, goes away after these. */
const LINGER_MILLISECONDS = { ended: 30_000, paused: 12 * 3600_000 }

function isLater(a: TimerSetting, b: TimerSetting): boolean {
  if (Math.abs(a.setAt - b.setAt) > CLOSE_MILLISECONDS) return a.setAt > b.setAt
  return a.turn === b.turn ? a.id > b.id : a.turn > b.turn
}

/** The room's timer. Every editor repeats the latest setting, so it outlasts whoever started it. */
export class Timer {
  /** With its moment on this device's clock. */
  readonly setting = atom<TimerSetting | null>(null)
  private readonly taken = new WeakSet<TimerSetting>()

  constructor(
    private readonly roomState: RoomState,
    private readonly subject: string,
  ) {
    this.setting.listen((setting) => roomState.own.setKey('timer', setting ?? undefined))
    roomState.others.subscribe((others) => others.forEach((other) => this.hear(other)))
  }

  /** Milliseconds to go, or null if there is no timer to show. */
  left(): number | null {
    const setting = this.setting.get()
    if (!setting?.total) return null
    const passed = Math.max(0, this.roomState.now() - setting.setAt)
    if (!setting.isRunning) return passed > LINGER_MILLISECONDS.paused ? null : setting.left
    return passed - setting.left > LINGER_MILLISECONDS.ended ? null : Math.max(0, setting.left - passed)
  }

  get isSetHere(): boolean {
    return this.setting.get()?.setBy === this.subject
  }

  start(milliseconds: number): void {
    this.set(milliseconds, milliseconds, true)
  }

  setRunning(isRunning: boolean): void {
    this.set(this.setting.get()?.total ?? 0, this.left() ?? 0, isRunning)
  }

  add(milliseconds: number): void {
    const { total = 0, isRunning = true } = this.setting.get() ?? {}
    this.set(total + milliseconds, (this.left() ?? 0) + milliseconds, isRunning)
  }

  stop(): void {
    this.set(0, 0, false)
  }

  private set(total: number, left: number, isRunning: boolean): void {
    this.setting.set({
      id: newId(),
      turn: ((this.setting.get()?.turn ?? 0) + 1) % Number.MAX_SAFE_INTEGER,
      setBy: this.subject,
      setAt: this.roomState.now(),
      total: Math.min(total, MAX_TIMER_MILLISECONDS),
      left: Math.min(left, MAX_TIMER_MILLISECONDS),
      isRunning,
    })
  }

  private hear(from: Participant): void {
    const { timer } = from.shown
    if (!timer || this.taken.has(timer)) return
    this.taken.add(timer)
    const heard = { ...timer, setAt: Math.min(timer.setAt + from.offset, this.roomState.now()) }
    const known = this.setting.get()
    if (known?.id !== heard.id) {
      if (!known || isLater(heard, known)) this.setting.set(heard)
    } else if (from.subject === heard.setBy && from.subject !== this.subject) {
      // Whoever set it corrects a first hearing that came late, and a clock that has jumped since.
      if (Math.abs(heard.setAt - known.setAt) > DRIFT_MILLISECONDS) this.setting.set(heard)
    }
  }
}
