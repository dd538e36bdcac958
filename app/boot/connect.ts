import type { Sharing } from '../core/sharing/sharing'
import type { Editor } from '../editor/editor'

/** Shows others what this person is doing, and tries again when the browser says that it may help. */
export function stayConnected(sharing: Sharing, { activity }: Pick<Editor, 'activity'>): void {
  activity.subscribe((current) => sharing.setActivity(current))
  document.addEventListener('visibilitychange', () => (document.hidden ? sharing.flush() : sharing.retry()))
  addEventListener('pageshow', ({ persisted }) => persisted && sharing.retry())
  // A socket from the network before would look open until its heartbeat failed.
  addEventListener('online', () => sharing.reconnect())
}
