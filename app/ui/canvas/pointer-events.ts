import type { Point } from '../../core/board/geometry/point'
import { middleOf } from '../../core/board/placement'
import type { Editor } from '../../editor/editor'
import type { PointerInput, PointerSample } from '../../editor/input/events'
import { boardToScreen } from '../../render/camera'
import { modifiersOf } from './modifiers'

const BUTTONS: Readonly<Record<number, PointerInput['button']>> = {
  1: 'middle',
  2: 'secondary',
  3: 'secondary',
  4: 'secondary',
  5: 'eraser',
}
const ERASER_BIT = 32
const WHEEL_LINE_PIXELS = 20

/** Safari's trackpad pinch. */
interface GestureEvent extends MouseEvent {
  readonly scale: number
}

/** The canvas fills the window, so a client position is a position on it. */
export const screenOf = ({ clientX, clientY }: MouseEvent): Point => ({ x: clientX, y: clientY })

const sampleOf = (event: PointerEvent): PointerSample => ({
  screen: screenOf(event),
  pressure: event.pressure,
  time: event.timeStamp,
})

function inputOf(event: PointerEvent): PointerInput {
  // Only secure contexts give the merged samples.
  const merged = event.type === 'pointermove' ? event.getCoalescedEvents?.() : undefined
  return {
    ...sampleOf(event),
    ...modifiersOf(event),
    id: event.pointerId,
    device: event.pointerType === 'touch' || event.pointerType === 'pen' ? event.pointerType : 'mouse',
    button: event.buttons & ERASER_BIT ? 'eraser' : (BUTTONS[event.button] ?? 'primary'),
    coalesced: merged?.length ? merged.map(sampleOf) : undefined,
  }
}

/** Feeds an element's mouse, touch, pen and wheel events to the editor, until the signal aborts. */
export function listenToPointers(
  element: HTMLElement,
  { pointers, view, selection, events, text }: Editor,
  signal: AbortSignal,
): void {
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    handle: (event: HTMLElementEventMap[Type]) => void,
  ): void =>
    element.addEventListener(
      type,
      (event) => (event.target as Element).closest('[data-typing]') || handle(event),
      {
        signal,
        passive: false,
      },
    )
  let isTouching = false

  on('pointerdown', (event) => {
    isTouching = event.pointerType === 'touch'
    if (event.isTrusted) element.setPointerCapture(event.pointerId)
    pointers.down(inputOf(event))
    // A pan or a palm leaves a text open, and the keys must still go to it.
    if (!text.current.get()) element.focus({ preventScroll: true })
  })
  on('pointermove', (event) => {
    // The rest of the page has no use for the moves of a drag, and Svelte would search it for handlers.
    if (pointers.isDragging) event.stopPropagation()
    pointers.move(inputOf(event))
  })
  on('pointerup', (event) => pointers.up(inputOf(event)))
  on('pointercancel', (event) => pointers.lift(event.pointerId))
  on('lostpointercapture', (event) => pointers.lift(event.pointerId))
  on('pointerleave', () => pointers.leave())
  // These would take the focus from a text that the same press has just opened.
  on('mousedown', (event) => event.preventDefault())
  on('touchend', (event) => event.cancelable && event.preventDefault())
  // Otherwise iPadOS takes a quick Pencil stroke for Scribble's handwriting, and sends no pointer events for it.
  on('touchstart', (event) => event.cancelable && event.preventDefault())
  // On Linux the middle button, which pans, would also paste.
  for (const type of ['mouseup', 'auxclick'] as const)
    on(type, (event) => event.button === 1 && event.preventDefault())

  on('contextmenu', (event) => {
    event.preventDefault()
    const { box } = selection.now
    const isFromKeyboard = event.button !== 2 && !event.ctrlKey && event.pointerType !== 'touch'
    if (isFromKeyboard)
      events.emit('menu', boardToScreen(view.camera.get(), box ? middleOf(box) : view.center()))
    // The editor times a long press itself, as not every browser does.
    else if (!isTouching) pointers.openMenu({ screen: screenOf(event), device: 'mouse' })
  })

  element.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault()
      const unit = [1, WHEEL_LINE_PIXELS, view.size.get().height][event.deltaMode] ?? 1
      const [x, y] = [event.deltaX * unit, event.deltaY * unit]
      const delta = event.shiftKey && x === 0 ? { x: y, y: 0 } : { x, y }
      pointers.wheel({ screen: screenOf(event), delta, zooms: event.ctrlKey || event.metaKey })
    },
    { signal, passive: false },
  )

  let zoomAtPinch = 1
  const pinch = (event: Event): void => {
    event.preventDefault()
    const screen = screenOf(event as GestureEvent)
    if (event.type === 'gesturestart') zoomAtPinch = view.zoom
    else if (!isTouching) view.hold(view.toBoard(screen), screen, zoomAtPinch * (event as GestureEvent).scale)
  }
  for (const type of ['gesturestart', 'gesturechange']) element.addEventListener(type, pinch, { signal })
}
