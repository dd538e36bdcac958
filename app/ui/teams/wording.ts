import { language, t } from '../../core/language/translate'
import type { Status } from '../../core/sync/status'
import type { Member } from '../../core/teams/roster'
import type { Team } from '../../core/teams/team'
import { roleName } from '../sharing/wording'

const DAY = 86_400_000

/** A member signs in once a day, so no hour is known. */
function dayOf(time: number): string {
  const midnightOf = (moment: number): number => new Date(moment).setHours(0, 0, 0, 0)
  const days = Math.round((midnightOf(Date.now()) - midnightOf(time)) / DAY)
  if (days < 0 || days > 6) return new Date(time).toLocaleDateString(language(), { dateStyle: 'medium' })
  return new Intl.RelativeTimeFormat(language(), { numeric: 'auto' }).format(-days, 'day')
}

export function describeMember(team: Team, { subject, role, lastHere }: Member, { peers }: Status): string {
  const when =
    subject === team.opened.device.subject
      ? t('This device')
      : peers.some((peer) => peer.subject === subject)
        ? t('Here now')
        : lastHere !== null && t('Last here: {day}', { day: dayOf(lastHere) })
  return [team.kind === 'team' && roleName(role), when].filter(Boolean).join(' · ')
}
