import { ROLES } from '../../../signaling/protocol/proof'
import type { PeerStatus } from '../../core/sync/status'

/** Each other device once, however many tabs it has open, at the highest role among them. */
export function peopleAmong(peers: readonly PeerStatus[], ownSubject: string): PeerStatus[] {
  const people = new Map<string, PeerStatus>()
  for (const peer of peers) {
    const known = people.get(peer.subject)
    const shown = known && ROLES.indexOf(known.role) >= ROLES.indexOf(peer.role) ? known : peer
    people.set(peer.subject, { ...shown, profile: known?.profile ?? peer.profile })
  }
  people.delete(ownSubject)
  return [...people.values()]
}
