import type { Cancel } from '../../../../signaling/platform/clock'
import type { ClientMessage } from '../../../../signaling/protocol/client-messages'
import { ServerMessage } from '../../../../signaling/protocol/messages'
import { isRevokedByOwner, roomOf, type Revocation } from '../../../../signaling/protocol/proof'
import { pack, unpack } from '../../../../signaling/protocol/wire'
import type { Ports } from '../ports'

const PATIENCE_MILLISECONDS = 10_000

/**
 * Hands a revocation to the server on its room's own path, so that a proxy picks the process that has that room.
 * `home` is the room whose pass is shown, if it is another. The answer is the revocation that holds, or null.
 */
export function sendRevocation(
  ports: Ports,
  revocation: Revocation,
  home: string | undefined,
  onAnswer: (held: Revocation | null) => void,
): Cancel {
  const room = roomOf(revocation.chain)
  let isOver = false
  const stopWaiting = ports.clock.after(PATIENCE_MILLISECONDS, () => finish(null))
  const socket = ports.openSocket(room, {
    closed: () => finish(null),
    message(data) {
      const message = isOver ? null : unpack(ServerMessage, data)
      if (message?.type === 'challenge') {
        const credentials = ports.passes?.credentialsFor(home ?? room)
        socket.send(pack({ type: 'revoke', revocation, home, ...credentials } satisfies ClientMessage))
      } else if (message?.type === 'pass') ports.passes?.keepPass(message.room, message.pass)
      else if (message?.type === 'closed') finish(message.revocation ?? null)
    },
  })

  function cancel(): void {
    if (isOver) return
    isOver = true
    stopWaiting()
    socket.close()
  }

  function finish(held: Revocation | null): void {
    if (isOver) return
    cancel()
    onAnswer(held && isRevokedByOwner(room, held) ? held : null)
  }

  return cancel
}
