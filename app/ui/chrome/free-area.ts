import { atom } from 'nanostores'
import type { Attachment } from 'svelte/attachments'
import type { View } from '../../editor/view'

/** How far down the screen the free area may reach, while something lies over its foot. */
export const freeFloor = atom(Infinity)

/** Tells the view where an element is that fills the room between the controls, less any on-screen keyboard. */
export function reportFreeArea(view: Pick<View, 'setFree'>): Attachment<HTMLElement> {
  return (room) => {
    function measure(): void {
      const { left, top, right, bottom } = room.getBoundingClientRect()
      const floor = visualViewport ? visualViewport.offsetTop + visualViewport.height : bottom
      view.setFree({ minX: left, minY: top, maxX: right, maxY: Math.min(bottom, floor, freeFloor.get()) })
    }
    // A frame later, since what follows the free area can resize, which an observer must not cause while it reports.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure))
    observer.observe(room)
    // A turn of the screen is left to the observer, which waits until the controls have their new places.
    const onKeyboard = (): unknown => requestAnimationFrame(() => setTimeout(measure))
    visualViewport?.addEventListener('resize', onKeyboard)
    const stop = freeFloor.subscribe(measure)
    return () => {
      stop()
      observer.disconnect()
      visualViewport?.removeEventListener('resize', onKeyboard)
    }
  }
}
