import { serveHeld } from '../holding/hold-requests'
import type { ClientMessage } from '../protocol/client-messages'
import type { Cursor, Refusal, Replay } from '../protocol/messages'
import type { Claims } from './lease'
import type { GatewayPorts, GatewaySettings } from './ports'
import type { Requester } from './requester'

/** What only a member with a current lease may ask for. */
export type Request = Exclude<
  ClientMessage,
  { type: 'prove' | 'join' | 'renew' | 'ping' | 'pong' | 'incompatible' | 'revoke' }
>

export function refusalOf(request: Request, claims: Claims, { relay }: GatewaySettings): Refusal | null {
  if (request.type === 'signal') return relay === 'always' ? 'no-relay' : null
  if (relay === 'never') return 'no-relay'
  if (request.type === 'held-switch' || request.type === 'held-briefly')
    return claims.role === 'owner' ? null : 'role'
  return claims.role === 'viewer' && (request.type === 'publish' || request.type === 'held-forget')
    ? 'role'
    : null
}

export function replayFor(
  { room, claims, report }: Requester,
  cursor: Cursor | null,
  ports: GatewayPorts,
): Replay {
  // Each replay is a copy. Peers can hand the board over instead, at the reader's pace.
  if (ports.isShortOfMemory?.() && room.othersThan(claims.channel).length > 0)
    return { entries: [], through: room.log.lastSequence }
  const replay = room.log.replay(cursor)
  const bytes = replay.entries.reduce((total, { envelope }) => total + envelope.length, 0)
  if (bytes > 0) report({ event: 'replayed', entries: replay.entries.length, bytes, from_snapshot: false })
  return replay
}

/** Carries out a request that has been allowed. The room is the token's, never a message's. */
export function serve(request: Request, requester: Requester, ports: GatewayPorts): void {
  const { relayed } = ports
  const { claims, room, send, report } = requester
  const from = claims.channel
  switch (request.type) {
    case 'signal':
      return room.sendTo(request.to, { type: 'signal', from, payload: request.payload })
    case 'frame':
      relayed(request.payload.length)
      return room.sendTo(request.to, { type: 'frame', from, payload: request.payload })
    case 'presence':
      relayed(request.payload.length)
      return room.sharePresence(from, request.payload, request.spot)
    case 'look':
      return room.look(from, request.sight)
    case 'publish': {
      const { operation, envelope } = request
      relayed(envelope.length)
      // A tab that gains a role keeps its channel, but numbers its operations from 1 again.
      const { sequence, isNew } = room.log.append(`${from} ${claims.role}`, operation, envelope)
      report({ event: isNew ? 'accepted' : 'duplicate', operation, epoch: room.log.epoch, sequence })
      const acknowledge = (): void => send({ type: 'ack', operation, sequence })
      return isNew ? room.shareEntry(from, { sequence, envelope }, acknowledge) : acknowledge()
    }
    case 'replay':
      report({ event: 'gap' })
      return send({ type: 'replay', ...replayFor(requester, request.cursor, ports) })
    default:
      if (requester.held) serveHeld(request, requester, requester.held)
  }
}
