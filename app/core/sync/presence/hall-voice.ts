import * as v from 'valibot'
import { Alarm, type Clock } from '../../../../signaling/platform/clock'
import { Allowance } from '../../../../signaling/protocol/allowance'
import { LINGER_MILLISECONDS, SQUARE_UNITS, type Sight, type Spot } from '../../../../signaling/protocol/hall'
import { IDLE, type Activity } from '../../board/activity'
import { writeGesture, type Packet } from './presence-packet'

const MAX_SELECTED = 8
/** Whoever has this many followers is taken for the presenter. */
const AUDIENCE = 10
/** Everyone is sent each change of room state, and a whole hall may applaud at once. */
const ROOM_STATES = { perSecond: 0.5, burst: 3 }

const Follower = v.object({ follows: v.string() })
const Pointer = v.object({ isPointing: v.literal(true) })

/** The channel that a room state says its member follows. */
export const leaderIn = (roomState: unknown): string | undefined =>
  v.is(Follower, roomState) ? roomState.follows : undefined

const squareOf = (units: number): number => Math.floor(units / SQUARE_UNITS)

interface Listeners {
  roomState(): unknown
  followers(): number
  /** To everyone, or with a spot to those who can see it. */
  send(parts: Omit<Packet, 'number'>, spot?: Spot): void
  look(sight: Sight): void
}

/** What a member says in a hall. Readers come and go as views move, so each packet of activity stands by itself. */
export class HallVoice {
  private activity = IDLE
  private sight = ''
  private sharedView = IDLE.view
  private readonly roomStates: Allowance
  private readonly roomStateDue: Alarm
  private readonly reminder: Alarm

  constructor(
    private readonly hall: Listeners,
    clock: Clock,
  ) {
    this.roomStates = new Allowance(ROOM_STATES, clock)
    this.roomStateDue = new Alarm(clock, () => this.shareRoomState())
    this.reminder = new Alarm(clock, () => this.shareWork(this.activity))
  }

  /** The room has become a hall, or the server may have forgotten this member's view. */
  begin(activity: Activity): void {
    this.sight = ''
    this.activity = activity
    this.look()
  }

  shareActivity(now: Activity): void {
    const before = this.activity
    this.activity = now
    this.look()
    if (now.view !== this.sharedView && this.hall.followers() > 0) this.hall.send(this.newView())
    if ((['cursor', 'selection', 'gesture', 'caret'] as const).some((part) => now[part] !== before[part]))
      this.shareWork(before)
  }

  shareRoomState(): void {
    if (!this.roomStates.take() && this.hall.followers() === 0)
      return this.roomStateDue.ensure(1000 / ROOM_STATES.perSecond)
    this.roomStateDue.clear()
    // The state may call everyone to this view.
    this.hall.send({ roomState: this.hall.roomState(), ...this.newView() })
  }

  stop(): void {
    this.roomStateDue.clear()
    this.reminder.clear()
  }

  private newView(): Pick<Packet, 'view'> {
    const { view } = this.activity
    return view === this.sharedView ? {} : { view: (this.sharedView = view) }
  }

  private look(): void {
    const { view } = this.activity
    if (!view) return
    const sight: Sight = [squareOf(view.minX), squareOf(view.minY), squareOf(view.maxX), squareOf(view.maxY)]
    if (sight.join() !== this.sight) this.hall.look(sight)
    this.sight = sight.join()
  }

  private shareWork(before: Activity): void {
    const { cursor, view, selection, gesture, caret } = this.activity
    // A finger leaves no cursor, and its work is somewhere in its view.
    const place = cursor ?? (view && { x: (view.minX + view.maxX) / 2, y: (view.minY + view.maxY) / 2 })
    if (!place) return
    const followers = this.hall.followers()
    const rank = followers >= AUDIENCE ? 2 : followers > 0 || v.is(Pointer, this.hall.roomState()) ? 1 : 0
    this.hall.send(
      {
        only: true,
        cursor: cursor ?? undefined,
        selection: selection.length > 0 ? selection.slice(0, MAX_SELECTED) : undefined,
        gesture: writeGesture(gesture, before.gesture, true) ?? undefined,
        caret: caret ?? undefined,
      },
      [squareOf(place.x), squareOf(place.y), rank],
    )
    // A gesture that pauses, or a presenter's cursor, should stay on screen.
    if (gesture || (cursor && rank > 0)) this.reminder.set(LINGER_MILLISECONDS / 2)
    else this.reminder.clear()
  }
}
