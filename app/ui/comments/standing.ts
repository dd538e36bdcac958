import type { Comment, Shape } from '../../core/board/shape'
import type { Standing } from '../../core/changes/news'
import { t } from '../../core/language/translate'

/** The most pressing among a thread's comments. */
export function standingOfThread({ comments }: Shape, standingOf: (comment: Comment) => Standing): Standing {
  const all = comments.map(standingOf)
  return all.includes('mention') ? 'mention' : all.includes('unread') ? 'unread' : 'read'
}

export const unreadText = (standing: Standing): string =>
  standing === 'mention' ? t('Mentions you') : t('Unread')
