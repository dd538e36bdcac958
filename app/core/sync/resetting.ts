import type * as Y from 'yjs'
import { Alarm, type Cancel, type RandomBytes } from '../../../signaling/platform/clock'
import { ROLES, roomOf, type Revocation, type Role } from '../../../signaling/protocol/proof'
import type { Access } from '../access/keys'
import { nextAccess, revocationFor, type ResetTerms } from '../access/new-revocation'
import { successionOf } from '../access/succession'
import { predecessorsOf } from '../access/succession-notes'
import { backoff } from './backoff'
import type { Seat } from './seat'
import type { Ports } from './ports'
import { sendRevocation } from './server/send-revocation'
import type { PeerStatus } from './status'

export { accessAfter, isAsAt } from '../access/revocation'
export { writeSuccession } from '../access/succession-notes'

/** Behind a proxy, the old room's process can restart while the new room's carries on. */
const REMINDER_MILLISECONDS = 10 * 60_000
const MAX_REMINDERS = 16

/** Where a reset leads, and who comes along. */
export interface ResetPlan extends Pick<ResetTerms, 'kept' | 'removed'> {
  readonly next: Access
}

/** Keeps those of the people here who are named, at the roles that they have. */
function planAmong(
  peers: readonly PeerStatus[],
  keptSubjects: readonly string[],
): Pick<ResetPlan, 'kept' | 'removed'> {
  const kept = new Map<string, Role>()
  const lowestFirst = peers.toSorted((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role))
  for (const peer of lowestFirst)
    if (peer.isVerified && keptSubjects.includes(peer.subject)) kept.set(peer.subject, peer.role)
  const present = new Set(peers.map((peer) => peer.subject))
  return { kept, removed: [...present].filter((other) => !keptSubjects.includes(other)) }
}

/** The revocation that keeps the devices that are named. */
export function proposeReset(
  { access, session }: Seat,
  wish: readonly string[] | ResetPlan,
  { subject, doc, random }: { subject: string; doc: Y.Doc; random: RandomBytes },
): Revocation {
  const { peers } = session.status.get()
  const plan = 'next' in wish ? wish : { ...planAmong(peers, wish), next: nextAccess(access, random) }
  // The owner gets the new link the same way, so that of two resets at once both owners follow the one that won.
  const kept = new Map(plan.kept).set(subject, 'owner')
  const removed = plan.removed.filter((other) => other !== subject)
  return revocationFor(access, plan.next, { kept, removed, epoch: session.epoch, doc }, random)
}

/** Sends an owner's revocation until the server answers with the one that holds. */
export function insistOn(ports: Ports, revocation: Revocation, onHeld: (held: Revocation) => void): Cancel {
  let attempts = 0
  let cancel: Cancel
  function attempt(): void {
    cancel = sendRevocation(ports, revocation, undefined, (held) => {
      if (held) onHeld(held)
      else cancel = ports.clock.after(backoff(++attempts, ports.random), attempt)
    })
  }
  attempt()
  return () => cancel()
}

/** Reminds the server once of each reset that led to this room, on one socket at a time. */
export function sendReminders(
  ports: Ports,
  room: string,
  doc: Y.Doc,
  followed: Revocation | null,
  onDone?: () => void,
): Cancel {
  const known = [followed, ...predecessorsOf(doc, room).map(({ revocation }) => revocation)]
  const byRoom = new Map(known.flatMap((one) => (one ? [[roomOf(one.chain), one] as const] : [])))
  byRoom.delete(room)
  let cancel: Cancel | undefined
  function sendEach([first, ...rest]: readonly Revocation[]): void {
    if (first) cancel = sendRevocation(ports, first, room, () => sendEach(rest))
    else onDone?.()
  }
  sendEach([...byRoom.values()].slice(0, MAX_REMINDERS))
  return () => cancel?.()
}

/**
 * Keeps a board's earlier rooms closed on a server that forgets. It is reminded of each whenever this seat connects,
 * and from time to time. `followed` is the reset that this device came by, of which the board may have no note yet.
 */
export function remindOfResets(
  ports: Ports,
  { access, session }: Seat,
  doc: Y.Doc,
  followed: Revocation | null,
): Cancel {
  let cancel: Cancel | undefined
  let isJoined = false
  const again = new Alarm(ports.clock, remind)

  function remind(): void {
    cancel?.()
    if (!isJoined) return again.clear()
    cancel = sendReminders(ports, access.room, doc, followed)
    again.set(REMINDER_MILLISECONDS)
  }

  successionOf(doc).observe(remind)
  const stopListening = session.connection.state.subscribe(({ name }) => {
    isJoined = name === 'joined'
    remind()
  })
  return () => {
    successionOf(doc).unobserve(remind)
    stopListening()
    again.clear()
    cancel?.()
  }
}
