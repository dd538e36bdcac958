import { Alarm } from '../../signaling/platform/clock'
import { slidesOf } from '../core/board/frame-order'
import type { Shape } from '../core/board/shape'
import type { Editor } from '../editor/editor'
import type { Following } from '../workshop/presenting/following'
import { courseTo } from '../workshop/presenting/slides'
import { Steering } from '../workshop/presenting/steering'
import type { Idle } from './idle'

const RETURN_MILLISECONDS = 30_000
const MARGIN_PIXELS = 48

/** What a wall shows while nobody presents. With none of it, that is the whole board. */
export interface Tour {
  /** The frame that it stays on, for as long as the board has it. */
  readonly frame?: string
  /** How long each step of a loop lasts. */
  readonly milliseconds?: number
  /** A loop's one step here is the whole board, and not each frame. */
  readonly isWhole?: boolean
  /** Goes on to another board after the last step, or else calls `stay`. */
  onLap?(stay: () => void): void
}

/** Keeps the presenter in view, or else its tour. Someone may look around, and it comes back by itself. */
export function keepInView(editor: Editor, following: Following, idle: Idle, tour: Tour = {}): void {
  const { board } = editor
  const { milliseconds, onLap = (stay) => stay() } = tour
  let isWandering = false
  let step = 0
  const steering = new Steering(editor, () => {
    isWandering = true
    idle.touch()
  })
  const steps = (): Shape[] => (milliseconds && !tour.isWhole ? slidesOf(board) : [])

  function showContent(): void {
    if (following.leader.get()) return steering.release()
    if (isWandering) return
    const frame = tour.frame ? board.get(tour.frame) : steps()[step]
    const bounds = board.bounds()
    if (frame) steering.steer(courseTo(frame))
    else if (bounds) steering.steer({ bounds, margin: MARGIN_PIXELS, maxZoom: 1.5 })
  }

  function comeBack(): void {
    const presenter = following.presenter.get()
    isWandering = false
    if (presenter) following.follow(presenter.id)
    else following.stop()
    showContent()
  }

  function goTo(next: number): void {
    step = next
    showContent()
    if (milliseconds) nextStep.set(milliseconds)
  }

  const nextStep = new Alarm(editor.clock, () => {
    if (isWandering || following.presenter.get()) goTo(step)
    else if (step + 1 < steps().length) goTo(step + 1)
    else onLap(() => goTo(0))
  })

  board.onChange(showContent)
  following.leader.listen((leader) => {
    // Following ends with the presentation, or when someone moves the view while that goes on.
    isWandering = !leader && !!following.presenter.get()
    showContent()
  })
  following.presenter.listen((presenter) => presenter || comeBack())
  idle.lasting(RETURN_MILLISECONDS).listen((isIdle) => isIdle && comeBack())
  goTo(0)
}
