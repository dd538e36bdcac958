import type { Differences } from '../../core/board/recovery'
import { t } from '../../core/language/translate'
import type { Version } from '../../core/storage/board-database'
import { wordsOf } from '../workshop/wording'

const EXAMPLES = { count: 3, letters: 40 }

export function nameOf({ reason, name }: Version): string {
  if (reason === 'named') return name
  if (reason === 'automatic') return t('Automatic version')
  return reason === 'deletion' ? t('Before a large deletion') : t('Before a restore')
}

/** What a roll-back would cost. Empty if it would only bring shapes back. */
export function describeRollBack({ added, changed }: Differences): string {
  if (added.length + changed.length === 0) return ''
  const examples = added
    .toSorted((a, b) => Number(!a.text) - Number(!b.text))
    .slice(0, EXAMPLES.count)
    .map((shape) => [...wordsOf(shape)].slice(0, EXAMPLES.letters).join(''))
  if (added.length > EXAMPLES.count) examples.push('…')
  const sentences = [
    added.length > 0 &&
      t('This removes {count, plural, one {# shape} other {# shapes}} added since ({examples}).', {
        count: added.length,
        examples: examples.join(', '),
      }),
    changed.length > 0 &&
      t('This takes back changes to {count, plural, one {# shape} other {# shapes}}.', {
        count: changed.length,
      }),
    t('Everyone’s History keeps the board as it was just before.'),
  ]
  return sentences.filter(Boolean).join(' ')
}
