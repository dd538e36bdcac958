import type { Point } from '../../core/board/geometry/point'

const SLOP_PIXELS = 6

/** Lets a button's picture be dragged onto the board. `place` gets the screen point, or nothing for a click or a key. */
export function dragOut(place: (at?: Point) => void): (button: HTMLElement) => () => void {
  return (button) => {
    const listening = new AbortController()
    const options = { signal: listening.signal }
    let from: Point | undefined
    let ghost: HTMLElement | undefined
    let wasDragged = false

    function end(): void {
      ghost?.remove()
      from = ghost = undefined
    }

    function press({ button: pressed, clientX: x, clientY: y, pointerId }: PointerEvent): void {
      if (pressed !== 0) return
      from = { x, y }
      wasDragged = false
      button.setPointerCapture(pointerId)
    }

    function move({ clientX: x, clientY: y }: PointerEvent): void {
      if (!from || (!ghost && Math.hypot(x - from.x, y - from.y) < SLOP_PIXELS)) return
      wasDragged = true
      ghost ??= document.body.appendChild(button.firstElementChild?.cloneNode(true) as HTMLElement)
      ghost.style.cssText += `position:fixed;z-index:var(--layer-tooltip);left:${x}px;top:${y}px;translate:-50% -50%;scale:1.5;opacity:.7;pointer-events:none`
    }

    function release({ clientX: x, clientY: y }: PointerEvent): void {
      const isDrop = !!ghost && document.elementFromPoint(x, y)?.closest('[data-side-panel]') === null
      end()
      if (isDrop) place({ x, y })
    }

    button.addEventListener('pointerdown', press, options)
    button.addEventListener('pointermove', move, options)
    button.addEventListener('pointerup', release, options)
    button.addEventListener('pointercancel', end, options)
    button.addEventListener(
      'click',
      ({ detail }) => (wasDragged && detail > 0) || detail > 1 || place(),
      options,
    )
    return () => {
      listening.abort()
      end()
    }
  }
}
