import { expect, test } from 'vitest'
import { forgetLocalTraces } from '../../../app/core/storage/library/local-traces'
import { onEveryStore, store } from './tabs'

onEveryStore(() => {
  test('a board’s successor inherits its private notes, and not its having been left out of a reset', () => {
    const before = {
      'meshboard.private.old': 'notes',
      'meshboard.out.old': 'true',
      'meshboard:view:old': 'old view',
      'meshboard:view:new': 'new view',
    }
    for (const [key, value] of Object.entries(before)) store.settings.setItem(key, value)

    forgetLocalTraces(store, 'old', 'new')

    const after = {
      'meshboard.private.old': null,
      'meshboard.private.new': 'notes',
      'meshboard.out.old': 'true',
      'meshboard.out.new': null,
      'meshboard:view:old': null,
      'meshboard:view:new': 'new view',
    }
    for (const [key, value] of Object.entries(after)) expect(store.settings.getItem(key), key).toBe(value)
  })
})
