import { atom, computed, type ReadableAtom } from 'nanostores'
import type { Board } from '../../core/board/board'
import type { Shape } from '../../core/board/shape'
import type { Companion } from '../../core/sync/status'
import type { Participant, RoomState } from '../room-state'
import { courseTo } from './slides'
import { Steering, type Course, type Steered } from './steering'

/** A small frame that people are to work in is not blown up further. */
const MAX_WORKING_ZOOM = 1.5

/** Keeps this screen on what someone else sees. Moving the view oneself ends it. */
export class Following {
  readonly leader: ReadableAtom<Participant | undefined>
  readonly presenter: ReadableAtom<Participant | undefined>
  private readonly leaderId = atom<string | undefined>()
  private readonly steering: Steering
  private readonly board: Board

  constructor(
    editor: Steered & { readonly board: Board },
    private readonly roomState: RoomState,
    private readonly companions: ReadableAtom<readonly Companion[]>,
    private readonly ownChannel: () => string,
  ) {
    this.board = editor.board
    this.steering = new Steering(editor, () => this.stop())
    this.leader = computed([roomState.others, this.leaderId], (others, id) =>
      others.find((one) => one.id === id),
    )
    this.presenter = computed(roomState.others, (others) => others.find(({ shown }) => shown.slide))
    this.leaderId.listen((id) => roomState.own.setKey('follows', id))
    this.leader.listen((leader) => (leader ? this.aim() : this.stop()))
    companions.listen(() => this.aim())
    // The slide's frame may arrive after the news of it.
    this.board.onChange(() => this.aim())
    computed(this.presenter, (presenter) => presenter?.id).subscribe((id, before) => {
      if (id) this.follow(id)
      else if (before && before === this.leaderId.get()) this.stop()
    })
    roomState.onCue('summonedAt', (from) => this.comeTo(from))
  }

  follow(channel: string): void {
    this.leaderId.set(channel)
    this.aim()
  }

  stop(): void {
    if (this.leaderId.get() === undefined) return
    this.leaderId.set(undefined)
    this.steering.release()
  }

  /** Goes to a frame, and keeps it in view until this person moves. */
  visit(frame: Shape, isAtOnce = false): void {
    this.stop()
    this.steering.steer({ ...courseTo(frame), maxZoom: MAX_WORKING_ZOOM, isAtOnce })
  }

  summon(): void {
    this.roomState.own.setKey('summonedAt', this.roomState.now())
  }

  /** Goes there once, so that the leader can look around while people work. A presenter is followed again. */
  private comeTo(from: Participant): void {
    if (from.shown.slide || from.id === this.leaderId.get()) return this.follow(from.id)
    this.stop()
    const course = this.courseOf(from)
    if (course) this.steering.steer(course)
  }

  private aim(): void {
    const leader = this.leaderId.get() === undefined ? undefined : this.firstInLine()
    const course = leader && this.courseOf(leader)
    if (course) this.steering.steer(course)
  }

  /** People who follow each other in a ring would zoom out for ever, as each fits the other's view. */
  private firstInLine(): Participant | undefined {
    const passed = new Set([this.ownChannel()])
    for (let one = this.leader.get(); one;) {
      const { follows } = one.shown
      passed.add(one.id)
      if (follows !== undefined && passed.has(follows)) return undefined
      const next = this.roomState.others.get().find(({ id }) => id === follows)
      if (!next) return one
      one = next
    }
    return undefined
  }

  private courseOf({ id, shown: { slide } }: Participant): Course | undefined {
    const frame = slide?.isInView ? this.board.get(slide.frame) : undefined
    if (frame) return courseTo(frame)
    const bounds = this.companions.get().find((one) => one.id === id)?.activity.view
    return bounds ? { bounds } : undefined
  }
}
