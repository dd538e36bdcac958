/** A finger counts when it is lifted. */
const GESTURES = ['pointerup', 'touchend', 'keydown']

/** Calls a listener within each tap, click and key press: the only time that Safari grants sound or a wake lock. */
export function onGesture(listener: () => void, signal?: AbortSignal): void {
  for (const type of GESTURES) addEventListener(type, listener, { capture: true, passive: true, signal })
}
