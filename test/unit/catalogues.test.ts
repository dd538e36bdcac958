import { expect, test } from 'vitest'
import { faultsOf, readCatalogues } from '../../scripts/catalogues'

test('there is a catalogue for each of the six languages', () => {
  expect(Object.keys(readCatalogues())).toEqual(
    ['de', 'es', 'fr', 'ja', 'pt', 'zh'].map((name) => `${name}.json`),
  )
})

test('a message that is missing, left over or short of a value is a fault', () => {
  const messages = new Set([
    'Save',
    'Close',
    'By {name}',
    '{count, plural, one {# in {frame}} other {# in {frame}}}',
  ])
  const catalogue = {
    Close: 'Schließen',
    Open: 'Öffnen',
    'By {name}': 'Von {nom}',
    '{count, plural, one {# in {frame}} other {# in {frame}}}': '{frame} に {count}',
  }
  expect(faultsOf(catalogue, messages)).toEqual([
    'missing: "Save"',
    'must use {name}: "Von {nom}"',
    'unused: "Open"',
  ])
})
