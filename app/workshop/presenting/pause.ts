import { atom, computed } from 'nanostores'
import { Alarm } from '../../../signaling/platform/clock'
import type { Editor } from '../../editor/editor'
import { TOOLS } from '../../editor/tools'
import { type ToolId } from '../../editor/tool-ids'
import { facilitationOf, type Facilitation } from '../facilitation'
import { CLOSE_MILLISECONDS, type Participant, type RoomState } from '../room-state'

/** How long a pause outlasts its holder, who may only be reloading. */
const GRACE_MILLISECONDS = 10_000

export type Person = Pick<Participant, 'subject' | 'role'>

/** Someone's pause, with its start on this device's clock. */
type Claim = Person & { readonly since: number }

const claimOf = ({ subject, role, shown, offset }: Participant): Claim => ({
  subject,
  role,
  since: (shown.pausedAt ?? Infinity) + offset,
})

/** An owner's pause counts before any other, and then the earlier one. */
function outranks(a: Claim, b: Claim): boolean {
  if (a.role !== b.role) return a.role === 'owner'
  return Math.abs(a.since - b.since) > CLOSE_MILLISECONDS ? a.since < b.since : a.subject < b.subject
}

/** Puts this person's tools away, and hands them back. What was under way is kept as far as it got. */
function toolKeeper({ board, pointers, text, tool, selection }: Editor): (isPaused: boolean) => void {
  let putDown: ToolId | undefined
  return (isPaused) => {
    if (isPaused) {
      pointers.interrupt()
      text.finish()
      selection.cropping.set(null)
      putDown = tool.get()
    }
    board.restrict('paused', isPaused)
    if (putDown && TOOLS[putDown].role !== 'looks') tool.set(isPaused ? 'hand' : putDown)
  }
}

/** A request to put the pens down. A room has one at most, which ends soon after its holder leaves. */
export class Pause {
  /** When this person paused the room. */
  readonly since = atom<number | null>(null)
  readonly isMine = computed(this.since, (since) => since !== null)
  /** Whoever else has paused it. */
  readonly holder = atom<Participant | undefined>()
  private readonly grace: Alarm
  private readonly facilitation: Facilitation
  private hasHolderReturned = false

  constructor(
    editor: Editor,
    private readonly roomState: RoomState,
    readonly self: () => Person,
  ) {
    this.facilitation = facilitationOf(editor.board)
    this.grace = new Alarm(editor.clock, () => this.elect(false))
    this.since.listen((since) => {
      roomState.own.setKey('pausedAt', since ?? undefined)
      this.elect(true)
    })
    roomState.others.subscribe(() => this.elect(true))
    // A guest's pause counts for nobody, so it must not count here.
    computed([editor.board.isGuest, this.isMine], (isGuest, isMine) => isGuest && isMine).listen(
      (isVoid) => isVoid && this.end(),
    )
    roomState.onCue('resumedAt', ({ role }) => role === 'owner' && this.end())
    computed(
      [this.holder, this.isMine, this.facilitation.state],
      (holder, isMine) => !!holder && !isMine && holder.subject !== self().subject && !this.spares(self()),
    ).subscribe(toolKeeper(editor))
  }

  start(): void {
    this.since.set(this.roomState.now())
  }

  /** Ends this person's pause. An owner ends anyone's. */
  resume(): void {
    this.end()
    if (this.self().role === 'owner') this.roomState.own.setKey('resumedAt', this.roomState.now())
  }

  /** Whether someone was paused at a moment on this device's clock, though they may not have heard so yet. */
  held(who: Person, at: number): boolean {
    const holder = this.holder.get()
    const claim = this.ownClaim() ?? (holder && claimOf(holder))
    return (
      !!claim &&
      who.role === 'editor' &&
      !this.spares(who) &&
      who.subject !== claim.subject &&
      at > claim.since
    )
  }

  /** Owners keep their tools, and so do a workshop's facilitators. */
  private spares(who: Person): boolean {
    return who.role === 'owner' || (this.facilitation.isRunning.get() && this.facilitation.leads(who))
  }

  private ownClaim(): Claim | undefined {
    const since = this.since.get()
    return since === null ? undefined : { ...this.self(), since }
  }

  private end(): void {
    this.since.set(null)
    this.elect(false)
  }

  private elect(waitsForHolder: boolean): void {
    const [others, last, own] = [this.roomState.others.get(), this.holder.get(), this.ownClaim()]
    const pausing = others.filter(({ shown }) => shown.pausedAt !== undefined)
    const isAway =
      waitsForHolder &&
      last &&
      !others.some(({ id }) => id === last.id) &&
      !pausing.some(({ subject }) => subject === last.subject)
    const [holder] = [...pausing, ...(isAway ? [last] : [])].sort((a, b) =>
      outranks(claimOf(a), claimOf(b)) ? -1 : 1,
    )
    if (isAway && holder === last) this.waitFor(last)
    else {
      this.grace.clear()
      this.hasHolderReturned = false
    }
    this.holder.set(holder)
    if (own && pausing.some((other) => other.subject !== own.subject && outranks(claimOf(other), own)))
      this.since.set(null)
  }

  /** A tab that has reloaded is in the room before its workshop has started, so the wait begins again for that. */
  private waitFor({ subject }: Participant): void {
    const isBack = this.roomState.others.get().some((other) => other.subject === subject)
    if (isBack && !this.hasHolderReturned) this.grace.set(GRACE_MILLISECONDS)
    else this.grace.ensure(GRACE_MILLISECONDS)
    this.hasHolderReturned ||= isBack
  }
}
