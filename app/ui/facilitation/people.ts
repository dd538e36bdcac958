import type { Participant } from '../../workshop/room-state'

/** One for each device, however many tabs it has open, in the order of their names. */
export function devicesAmong(others: readonly Participant[], own: string): Participant[] {
  const bySubject = new Map(others.map((one) => [one.subject, one]))
  bySubject.delete(own)
  return [...bySubject.values()].sort((a, b) => a.name.localeCompare(b.name))
}
