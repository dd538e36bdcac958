import { expect, test } from 'vitest'
import { t } from '../../app/core/language/translate'

test('a message takes values and plurals', () => {
  const saved = (count) => t('Saved on {count, plural, one {# device} other {# devices}}', { count })
  expect([saved(1), saved(3)]).toEqual(['Saved on 1 device', 'Saved on 3 devices'])
})
