import type { Of } from '../../../../signaling/protocol/messages'
import type { Peer } from '../peers/peer'
import type { Route } from '../peers/pipe'
import type { PeerMessage } from '../peers/peer-message'
import type { Replica } from './replica'

/** Takes a peer's envelopes, as far as its limits go, and none after a forged one. True if all were taken. */
export function admitFrom(peer: Peer, envelopes: readonly Uint8Array[], replica: Replica): boolean {
  return envelopes.every((envelope) => {
    if (!peer.limits.envelopes.take()) return false
    const isAdmitted = replica.admit(envelope)
    if (!isAdmitted) peer.blame(envelope)
    return isAdmitted
  })
}

/** Sends a peer what it lacks. One that gets no answer asks again, or asks another. */
export function answer(
  peer: Peer,
  { have, others }: Of<PeerMessage, 'ask'>,
  route: Route,
  replica: Replica,
  hasWholeBoard: boolean,
): void {
  // An asker repeats itself when an answer is slow, and boards must not pile up behind each other.
  if (peer.isBusy || !peer.limits.answerBytes.has()) return
  const envelopes = replica.answer(have)
  const asked = have && 'snapshot' in have ? have.snapshot : new Uint8Array()
  peer.limits.answerBytes.owe(
    (envelopes ?? []).reduce((sum, { length }) => sum + length, 50_000 + asked.length),
  )
  const held = others.filter((digest) => replica.hasHeld(digest))
  if (envelopes)
    peer.send({ type: 'answer', envelopes, held, isWhole: hasWholeBoard && replica.canHandOnAll() }, route)
  else if (have && 'table' in have) peer.send({ type: 'unclear' }, route)
  else peer.blame(asked)
}
