import { language, t } from '../../core/language/translate'
import { hasObeyed, type ScreenStatus } from '../../core/screens/delivery'
import type { TeamScreen } from '../../core/screens/screen-list'
import { isLoop, type Show } from '../../core/screens/show'
import { ago } from '../home/wording'
import type { Choice } from './choices'

export function describeShow(show: Show, boards: readonly Choice[]): string {
  const names = show.boards.flatMap((id) => boards.find((board) => board.id === id)?.name ?? [])
  if (names.length === 0) return t('No board')
  const how =
    show.kind === 'walk-up'
      ? t('Walk-up board')
      : isLoop(show)
        ? t('Loop, {seconds} s each', { seconds: show.seconds })
        : show.view === 'frame'
          ? t('One frame')
          : t('Wall display')
  return `${new Intl.ListFormat(language()).format(names)} · ${how}`
}

export function describePresence({ presence, at }: ScreenStatus): string {
  if (presence === 'here') return t('Online')
  if (at) return t('Last seen: {when}', { when: ago(at) })
  return presence === 'away' ? t('Not online') : t('Not known')
}

/** What keeps a screen from being as it is set, if anything is known to. */
export function describeHitch(screen: TeamScreen, status: ScreenStatus): string {
  if (screen.isRemoved) return t('Removed. It forgets its boards when it is next online.')
  if (status.presence === 'unknown') return ''
  if (!hasObeyed(screen, status)) return t('It has not confirmed the latest change yet.')
  return status.presence === 'here' && status.lacksBoard ? t('It is waiting for its board.') : ''
}
