import type { Editor } from '../../editor/editor'
import type { Slides } from '../../workshop/presenting/slides'
import { isForControl } from '../canvas/modifiers'

/** A presenter's clicker sends the page keys. */
// prettier-ignore
const STEPS: Readonly<Record<string, number>> = {
  ArrowRight: 1, ArrowDown: 1, PageDown: 1, ' ': 1, End: Infinity,
  ArrowLeft: -1, ArrowUp: -1, PageUp: -1, Home: -Infinity,
}
const SWIPE = { pixels: 60, milliseconds: 500 }

/** Turns slides by key and by swipe. */
export function listenForSlideControls(
  slides: Slides,
  { tool }: Pick<Editor, 'tool'>,
  signal: AbortSignal,
): void {
  function onKey(event: KeyboardEvent): void {
    const steps = STEPS[event.key]
    if (isForControl(event) || (!steps && event.key !== 'Escape')) return
    if (event.key === ' ' && event.target instanceof HTMLButtonElement) return
    event.preventDefault()
    if (steps) slides.step(steps)
    else slides.stop()
  }

  let down: PointerEvent | null = null
  function onDown(event: PointerEvent): void {
    const isOnBoard = !!(event.target as Element).closest('#canvas')
    down =
      event.pointerType === 'touch' && event.isPrimary && isOnBoard && tool.get() === 'hand' ? event : null
  }

  function onUp({ clientX, clientY, timeStamp }: PointerEvent): void {
    if (!down || timeStamp - down.timeStamp > SWIPE.milliseconds) return
    const [across, along] = [clientX - down.clientX, clientY - down.clientY]
    if (Math.abs(across) > Math.max(SWIPE.pixels, 2 * Math.abs(along))) slides.step(-Math.sign(across))
  }

  addEventListener('keydown', onKey, { signal, capture: true })
  addEventListener('pointerdown', onDown, { signal, capture: true })
  addEventListener('pointerup', onUp, { signal })
}
