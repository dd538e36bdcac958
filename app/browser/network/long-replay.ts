import { HALL_MEMBERS } from '../../../signaling/protocol/hall'
import { ServerMessage } from '../../../signaling/protocol/messages'
import { isWorthFastSignatures, loadFastSignatures } from '../../../signaling/protocol/signature'
import { unpack } from '../../../signaling/protocol/wire'
import type { SocketEvents } from '../../core/sync/ports'

/**
 * Holds a room's messages back, in order, while the faster signature check loads, if its welcome brings a long
 * relay log. A newcomer to a busy room would otherwise freeze for seconds. A hall's log is checked on another thread.
 */
export function awaitingFastSignatures(events: SocketEvents): SocketEvents {
  let isWelcomed = false
  let held: (() => void)[] | null = null
  const deliver = (event: () => void): void => void (held ? held.push(event) : event())
  return {
    message(data) {
      const message = isWelcomed ? null : unpack(ServerMessage, data)
      isWelcomed ||= message?.type === 'welcome'
      if (
        message?.type === 'welcome' &&
        message.members.length <= HALL_MEMBERS &&
        isWorthFastSignatures(message.replay.entries.length)
      ) {
        const queue: (() => void)[] = (held = [])
        void loadFastSignatures().then(() => {
          held = null
          for (const event of queue) event()
        })
      }
      deliver(() => events.message(data))
    },
    closed: () => deliver(() => events.closed()),
  }
}
