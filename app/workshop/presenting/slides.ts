import { atom } from 'nanostores'
import type { Board } from '../../core/board/board'
import { clamp } from '../../core/board/geometry/point'
import { isFrame } from '../../core/board/kinds'
import type { Shape } from '../../core/board/shape'
import { slidesOf } from '../../core/board/frame-order'
import type { Participant, RoomState, Slide } from '../room-state'
import type { Pause } from './pause'
import { Steering, type Course, type Steered } from './steering'

/** A frame's own bounds take in its name. */
export const courseTo = (frame: Shape): Course => ({ bounds: frame, isClear: true })

/** Presents the board's frames in the order of a PDF's pages, but for those that are skipped. */
export class Slides {
  /** This person's own presentation. */
  readonly current = atom<Slide | null>(null)
  /** The frame at which their last one stopped, unless that was its end. */
  readonly stoppedAt = atom<string | null>(null)
  private readonly steering: Steering
  private readonly board: Board

  constructor(
    editor: Steered & { readonly board: Board },
    private readonly roomState: RoomState,
    pause: Pick<Pause, 'held' | 'self'>,
  ) {
    this.board = editor.board
    this.steering = new Steering(editor, () => this.noteWandering())
    this.current.listen((slide) => roomState.own.setKey('slide', slide ?? undefined))
    this.board.onChange((changes) => {
      if (this.current.get() && changes.some(({ before, after }) => isFrame((after ?? before) as Shape)))
        this.refresh()
    })
    roomState.others.listen((others) => {
      const since = this.current.get()?.since
      if (since === undefined) return
      const takesOver = (other: Participant): boolean => {
        const theirs = (other.shown.slide?.since ?? -Infinity) + other.offset
        return theirs > since && !pause.held(other, theirs)
      }
      if (others.some(takesOver) || pause.held(pause.self(), since)) this.stop()
    })
  }

  /** From this frame, or else from where the last presentation stopped. Someone who is paused is refused. */
  start(frame = this.stoppedAt.get()): void {
    if (this.board.isWritable) this.board.requireEditable()
    const index = slidesOf(this.board).findIndex(({ id }) => id === frame)
    this.show(index, this.roomState.now(), true)
  }

  step(steps: number): void {
    const slide = this.current.get()
    if (slide) this.show(slide.number - 1 + steps, slide.since, true)
  }

  stop(): void {
    const slide = this.current.get()
    if (slide) this.stoppedAt.set(slide.number < slide.of ? slide.frame : null)
    this.steering.release()
    this.current.set(null)
  }

  /** Stays on the same frame wherever it now comes, or on the same number if it is gone. */
  refresh(): void {
    const slide = this.current.get()
    if (!slide) return
    const index = slidesOf(this.board).findIndex(({ id }) => id === slide.frame)
    this.show(index < 0 ? slide.number - 1 : index, slide.since, slide.isInView)
  }

  private show(wanted: number, since: number, isInView: boolean): void {
    const frames = slidesOf(this.board)
    const index = clamp(wanted, 0, frames.length - 1)
    const frame = frames[index]
    if (!frame) return this.stop()
    this.current.set({ frame: frame.id, number: index + 1, of: frames.length, since, isInView })
    if (isInView) this.steering.steer(courseTo(frame))
  }

  private noteWandering(): void {
    const slide = this.current.get()
    if (slide) this.current.set({ ...slide, isInView: false })
  }
}
