import { expect, onTestFinished, test, vi } from 'vitest'
import { forgetLocalTraces } from '../../../app/core/storage/local-traces'

test('a board’s successor inherits its private notes, and not its having been left out of a reset', () => {
  const items = new Map(
    Object.entries({
      'meshboard.private.old': 'notes',
      'meshboard.out.old': 'true',
      'meshboard:view:old': 'old view',
      'meshboard:view:new': 'new view',
    }),
  )
  vi.stubGlobal('localStorage', {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  })
  onTestFinished(() => void vi.unstubAllGlobals())

  forgetLocalTraces('old', 'new')

  expect(Object.fromEntries(items)).toEqual({
    'meshboard.private.new': 'notes',
    'meshboard.out.old': 'true',
    'meshboard:view:new': 'new view',
  })
})
