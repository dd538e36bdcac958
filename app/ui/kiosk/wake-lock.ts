import { onGesture } from '../kit/gestures'

/** Browsers allow it only on https and localhost, and let go whenever the page is hidden. Safari wants a touch first. */
export function keepScreenAwake(): void {
  if (!('wakeLock' in navigator)) return
  let lock: WakeLockSentinel | undefined
  function request(): void {
    if (document.hidden || lock?.released === false) return
    navigator.wakeLock.request().then((granted) => (lock = granted), console.warn)
  }
  document.addEventListener('visibilitychange', request)
  onGesture(request)
  request()
}
