import type { HTMLButtonAttributes } from 'svelte/elements'
import type { Point } from '../../core/board/geometry/point'

/** Where a popup goes, in relation to what opened it. */
export interface Placement {
  side?: 'top' | 'right' | 'bottom' | 'left'
  align?: 'start' | 'center' | 'end'
}

/** To spread on the button that opens a popup. */
export type TriggerProps = Pick<HTMLButtonAttributes, 'aria-haspopup' | 'aria-expanded' | 'onclick'>

interface Floating {
  customAnchor: { getBoundingClientRect(): DOMRect }
  sideOffset: number
  collisionPadding: number
  preventScroll: boolean
  onInteractOutside(event: PointerEvent): void
}

/** The settings that menus and popovers give to bits-ui. */
export function floatingBeside(anchor: HTMLElement | Point): Floating {
  const isButton = anchor instanceof HTMLElement
  return {
    customAnchor: isButton ? anchor : { getBoundingClientRect: () => new DOMRect(anchor.x, anchor.y) },
    sideOffset: isButton ? 10 : 2,
    collisionPadding: 8,
    preventScroll: false,
    onInteractOutside(event) {
      // A button closes its own popup, which would otherwise close and open again.
      if (isButton && anchor.contains(event.target as Node)) event.preventDefault()
    },
  }
}

/** A press on the board closes a popup and does nothing else, so it leaves no dot. Returns a way to stop. */
export function closeOnBoardPress(close: () => void): () => void {
  function onPress(event: PointerEvent): void {
    if (event.button !== 0 || !(event.target as Element).closest('[role=application]')) return
    event.stopPropagation()
    close()
  }
  addEventListener('pointerdown', onPress, true)
  return () => removeEventListener('pointerdown', onPress, true)
}
