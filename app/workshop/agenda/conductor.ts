import { atom } from 'nanostores'
import { Alarm } from '../../../signaling/platform/clock'
import type { Activity, Step } from '../../core/agenda/steps'
import type { Board } from '../../core/board/board'
import { isFrame } from '../../core/board/kinds'
import { newId } from '../../core/board/new-id'
import type { Editor } from '../../editor/editor'
import type { Activities } from '../activities'
import { breakoutsOf, groupFramesIn } from '../breakouts/breakouts'
import { addGroupFrames } from '../breakouts/group-frames'
import { facilitationOf } from '../facilitation'
import type { Presenting } from '../presenting/presenting'
import type { Agenda, Run } from './agenda'

/** A second press this soon after a move is a slip, or another facilitator's press for the same move. */
export const SETTLING_MILLISECONDS = 700

/**
 * Takes the room through its agenda. A step begins once, the first time that it is reached. Going back, and on
 * again, only moves the view, so that it reveals nothing and restarts nothing.
 */
export class Conductor {
  /** The room has only just moved, so Next and Back wait. */
  readonly isSettling = atom(false)
  private readonly board: Board

  constructor(
    private readonly editor: Editor,
    private readonly agenda: Agenda,
    private readonly activities: Pick<Activities, 'writing' | 'voting'>,
    private readonly presenting: Pick<Presenting, 'timer' | 'slides' | 'pause' | 'roomState'>,
  ) {
    this.board = editor.board
    const settled = new Alarm(editor.clock, () => this.isSettling.set(false))
    agenda.run.listen(() => {
      this.isSettling.set(true)
      settled.set(SETTLING_MILLISECONDS)
    })
  }

  /** Starts the agenda, goes on, or finishes after the last step. */
  next(): void {
    if (this.isSettling.get()) return
    const position = this.agenda.position.get()
    const step = this.agenda.steps.get()[(position?.index ?? -1) + 1]
    if (step) this.go(step)
    else this.finish()
  }

  back(): void {
    const step = this.agenda.steps.get()[(this.agenda.position.get()?.index ?? 0) - 1]
    if (step && !this.isSettling.get()) this.go(step)
  }

  go(step: Step): void {
    this.requireLead()
    const run = this.agenda.position.get()?.run ?? this.open()
    const isNew = !run.begun.includes(step.key)
    if (isNew) this.begin(step)
    this.write({
      ...run,
      step: step.key,
      index: this.agenda.steps.get().findIndex(({ key }) => key === step.key),
      visit: newId(),
      begun: isNew ? [...run.begun, step.key] : run.begun,
    })
    const { slides } = this.presenting
    if (!slides.current.get()) return slides.stoppedAt.set(step.frame)
    // Groups look at their own frames, and a skipped frame is no slide.
    if (step.activity?.kind === 'breakouts' || this.board.get(step.frame)?.skipped) slides.stop()
    else slides.start(step.frame)
  }

  finish(): void {
    const run = this.agenda.run.get()
    if (!run) return
    this.requireLead()
    this.endActivities()
    this.presenting.timer.stop()
    this.write(undefined)
    if (run.endsWorkshop && this.board.isOwner) facilitationOf(this.board).end()
  }

  /** Before the first of a move's edits, so that none is made unless all can be. */
  private requireLead(): void {
    this.board.requireEditable()
    this.board.requireLead()
    this.board.peek()
  }

  private open(): Omit<Run, 'step' | 'index' | 'visit'> {
    const facilitation = facilitationOf(this.board)
    const endsWorkshop = this.board.isOwner && !facilitation.isRunning.get()
    if (endsWorkshop) facilitation.start()
    return { id: newId(), begun: [], endsWorkshop }
  }

  private begin(step: Step): void {
    const { timer, pause } = this.presenting
    this.endActivities()
    this.uncover(step.frame)
    if (step.minutes > 0) timer.start(step.minutes * 60_000)
    else timer.stop()
    if (!step.activity) return
    // Nobody could take part while the room is paused.
    if (pause.isMine.get()) pause.resume()
    this.startActivity(step, step.activity)
  }

  private endActivities(): void {
    const { writing, voting } = this.activities
    if (writing.round.get() !== null) writing.reveal()
    voting.close()
    breakoutsOf(this.board).end()
  }

  private startActivity({ frame, key }: Step, activity: Activity): void {
    const { writing, voting } = this.activities
    if (activity.kind === 'writing') writing.start()
    else if (activity.kind === 'breakouts') {
      const inner = groupFramesIn(this.board, frame).map(({ id }) => id)
      const frames = inner.length >= 2 ? inner : addGroupFrames(this.editor, activity.groups)
      breakoutsOf(this.board).start(frames, this.presenting.roomState.others.get())
    } else voting.start(activity, { frame, step: key })
  }

  /** With the frames around it, which would hide it otherwise. */
  private uncover(id: string): void {
    const covered: string[] = []
    for (let one = this.board.get(id); one; one = this.board.get(one.frame ?? ''))
      if (isFrame(one) && one.covered) covered.push(one.id)
    if (covered.length > 0)
      this.board.edit((edit) => covered.forEach((one) => edit.update(one, { covered: false })), {
        isUndoable: false,
      })
  }

  private write(run: Run | undefined): void {
    this.board.edit((edit) => edit.setEntry('workshop', 'agenda', run), { isUndoable: false })
  }
}
