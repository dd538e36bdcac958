import { computed } from 'nanostores'
import { kindOfLink } from '../../core/access/link'
import { listRecords } from '../../core/storage/library/library'
import type { Shown } from '../../core/visits/standing'

/**
 * Has a board's page call on the teams that matter to it: its own, for a new link and to say who was here, and the
 * person's other devices, which are to get a new board at once. A browser with no team loads none of their code.
 */
export function callOnTeams({ stored, sharing }: Shown): void {
  async function call(): Promise<void> {
    const { teams = [], changedAt } = stored.record.get()
    const records = await listRecords(stored.store)
    const due = records.filter(({ fragment, rooms, binnedAt }) => {
      const isListed = rooms.some((room) => teams.includes(room))
      const kind = binnedAt === null && kindOfLink(fragment)
      return kind && (isListed || (kind === 'devices' && teams.length === 0 && changedAt !== null))
    })
    if (due.length === 0) return
    const [{ callOn }, { teamOptions }] = await Promise.all([
      import('../../core/teams/calling'),
      import('./options'),
    ])
    for (const { fragment } of due) await callOn(fragment, { ...teamOptions, isUnattended: false })
  }

  const occasion = computed(
    [stored.record, sharing.isOut],
    ({ changedAt, rooms }, isOut) => `${changedAt !== null} ${rooms[0]} ${isOut}`,
  )
  // Background visits make up for a call that fails.
  occasion.subscribe(() => void call().catch(console.warn))
}
