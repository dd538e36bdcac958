import type { Sharing } from '../core/sharing/sharing'
import type { Editor } from '../editor/editor'

/** Connects, shows others what this person is doing, and tries again when the browser says that it may help. */
export function connect(sharing: Sharing, { activity }: Pick<Editor, 'activity'>): void {
  activity.subscribe((current) => sharing.setActivity(current))
  sharing.start()
  document.addEventListener('visibilitychange', () => (document.hidden ? sharing.flush() : sharing.retry()))
  addEventListener('pageshow', ({ persisted }) => persisted && sharing.retry())
  // A socket from the network before would look open until its heartbeat failed.
  addEventListener('online', () => sharing.reconnect())
}
