import { equalFlat } from 'lib0/object'
import { createNanoEvents, type Unsubscribe } from 'nanoevents'
import { atom, map, type ReadableAtom } from 'nanostores'
import * as v from 'valibot'
import type { Companion } from '../core/sync/status'
import type { Facilitation } from './facilitation'

export const REACTIONS = ['👍', '👏', '❤️', '😂', '😮', '🤔', '🎉', '👎'] as const
/** A reaction is shown for this long, and a screen shows so many at once. */
export const [REACTION_MILLISECONDS, MOST_REACTIONS] = [3000, 30]
export const MAX_TIMER_MILLISECONDS = 24 * 3600_000
/** Delay on the way makes two people's moments this close seem to be in either order. */
export const CLOSE_MILLISECONDS = 2000

/** On the sender's clock, which may be years off. */
const moment = v.pipe(v.number(), v.finite())
const duration = v.pipe(v.number(), v.minValue(0), v.maxValue(MAX_TIMER_MILLISECONDS))
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0), v.maxValue(1e6))
const id = v.pipe(v.string(), v.maxLength(64))

/** The timer as someone last set it. With a `total` of 0 there is none. */
export const TimerSetting = v.object({
  id,
  /** One more than the setting that it replaced. */
  turn: v.pipe(v.number(), v.safeInteger()),
  setBy: id,
  setAt: moment,
  total: duration,
  left: duration,
  isRunning: v.boolean(),
})
export type TimerSetting = v.InferOutput<typeof TimerSetting>

export const Slide = v.object({ frame: id, number: count, of: count, since: moment, isInView: v.boolean() })
export type Slide = v.InferOutput<typeof Slide>

const FROM_ANYONE = {
  follows: v.optional(id),
  isPointing: v.optional(v.boolean()),
  handSince: v.optional(moment),
  /** The step of the agenda that they are done with. */
  doneWith: v.optional(id),
  reactedAt: v.optional(moment),
  reaction: v.optional(v.picklist(REACTIONS)),
}

const FromEditor = v.object({
  ...FROM_ANYONE,
  timer: v.optional(TimerSetting),
  slide: v.optional(Slide),
  pausedAt: v.optional(moment),
  resumedAt: v.optional(moment),
  summonedAt: v.optional(moment),
  loweredHandsAt: v.optional(moment),
  privateNotes: v.optional(count),
})

/** What a person shows the room. None of it is stored in the board, so it ends when they leave. */
export type Shown = v.InferOutput<typeof FromEditor>

const WIRE = {
  editor: v.object({ ...FromEditor.entries, now: moment }),
  guest: v.object({ ...FROM_ANYONE, privateNotes: v.optional(count), now: moment }),
  viewer: v.object({ ...FROM_ANYONE, now: moment }),
}

/** Things that happen once. Each is shown as the moment when it last did, with its least pause between two. */
const CUES = { reactedAt: 250, summonedAt: 2000, loweredHandsAt: 0, resumedAt: 0 }
type Cue = keyof typeof CUES
/** An older cue was given before this person arrived. */
const FRESH_MILLISECONDS = 3000

export interface Participant extends Pick<Companion, 'id' | 'subject' | 'name' | 'color' | 'role'> {
  readonly shown: Shown
  /** Add it to one of their moments to get that moment on this device's clock. */
  readonly offset: number
}

export interface RoomStatePort {
  readonly companions: ReadableAtom<readonly Companion[]>
  shareRoomState(read: () => unknown): void
}

interface Heard {
  readonly raw: unknown
  readonly participant: Participant
  readonly cuedAt: Partial<Record<Cue, number>>
}

/** Shows this person's state to the room, and checks everyone else's. */
export class RoomState {
  readonly own = map<Shown>({})
  /** Unlike the companions, it does not change when a cursor moves. */
  readonly others = atom<readonly Participant[]>([])
  private heard = new Map<string, Heard>()
  /** When the latest reactions of others were heard, the last first. */
  private reactions: number[] = []
  private readonly cues = createNanoEvents<Record<Cue, (from: Participant) => void>>()

  constructor(
    port: RoomStatePort,
    /** It has to keep counting through a reload, and need not be right. */
    readonly now: () => number,
    private readonly facilitation: Pick<Facilitation, 'state' | 'leads'>,
  ) {
    this.own.listen((own, before) => {
      if (!this.isDrownedOut(own, before)) port.shareRoomState(() => ({ ...this.own.get(), now: now() }))
    })
    this.onCue('reactedAt', () => (this.reactions = [now(), ...this.reactions].slice(0, MOST_REACTIONS)))
    port.companions.subscribe((companions) => this.hear(companions))
    // What a person shows is read again when they gain or lose the right to lead.
    facilitation.state.listen(() => {
      for (const [id, heard] of this.heard) this.heard.set(id, { ...heard, raw: Symbol() })
      this.hear(port.companions.get())
    })
  }

  onCue(cue: Cue, listener: (from: Participant) => void): Unsubscribe {
    return this.cues.on(cue, listener)
  }

  /** Whether a change is only a reaction, for which no screen has room. A hall's applause would flood every line. */
  private isDrownedOut(own: Shown, before: Shown | undefined): boolean {
    const isFull = this.now() - (this.reactions[MOST_REACTIONS - 1] ?? -Infinity) < REACTION_MILLISECONDS
    const { reaction, reactedAt } = own
    return isFull && equalFlat(own, { ...before, reaction, reactedAt })
  }

  private hear(companions: readonly Companion[]): void {
    const { heard: all } = this
    const isKnown = ({ id, roomState, name, color }: Companion): boolean => {
      const known = all.get(id)
      return (
        !!known &&
        known.raw === roomState &&
        known.participant.name === name &&
        known.participant.color === color
      )
    }
    const news = companions.filter((one) => !isKnown(one)).map((one) => this.read(one, all.get(one.id)))
    if (news.length === 0 && companions.length === all.size) return
    const earlier = news.map(({ participant }) => all.get(participant.id)?.participant.shown)
    for (const heard of news) all.set(heard.participant.id, heard)
    const present = companions.map(({ id }) => all.get(id)).filter((heard) => !!heard)
    if (present.length < all.size) this.heard = new Map(present.map((heard) => [heard.participant.id, heard]))
    this.others.set(present.map(({ participant }) => participant))
    for (const [index, heard] of news.entries()) this.giveCues(heard, earlier[index])
  }

  private read({ id, subject, name, color, role, roomState }: Companion, known?: Heard): Heard {
    if (known && known.raw === roomState)
      return { ...known, participant: { ...known.participant, name, color } }
    const standing =
      role === 'viewer' ? role : this.facilitation.leads({ subject, role }) ? 'editor' : 'guest'
    const parsed = v.safeParse(WIRE[standing], roomState, { abortEarly: true })
    const { now, ...shown } = parsed.success ? parsed.output : { now: 0 }
    const participant = { id, subject, name, color, role, shown, offset: this.now() - now }
    return { raw: roomState, participant, cuedAt: known?.cuedAt ?? {} }
  }

  private giveCues({ participant, cuedAt }: Heard, before: Shown | undefined): void {
    const now = this.now()
    for (const cue of Object.keys(CUES) as Cue[]) {
      const at = participant.shown[cue]
      if (at === undefined || at === before?.[cue] || now - (at + participant.offset) > FRESH_MILLISECONDS)
        continue
      if (now - (cuedAt[cue] ?? -Infinity) < CUES[cue]) continue
      cuedAt[cue] = now
      this.cues.emit(cue, participant)
    }
  }
}
