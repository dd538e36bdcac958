import { resolve } from 'node:path'
import { build } from 'vite'
import { expect, test } from 'vitest'
import { faultsOf, readCatalogues } from '../../scripts/catalogues'
import { compileMessages } from '../../scripts/compile-messages'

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

test('a message that the catalogues lack fails the build', async () => {
  const source = `import { t } from ${JSON.stringify(resolve('app/core/language/translate'))}; t('Untranslated')`
  const building = build({
    configFile: false,
    logLevel: 'silent',
    plugins: [
      {
        name: 'entry',
        resolveId: (id) => (id === 'entry' ? id : null),
        load: (id) => (id === 'entry' ? source : null),
      },
      compileMessages(),
    ],
    build: { write: false, rolldownOptions: { input: 'entry' } },
  })
  await expect(building).rejects.toThrow('de.json: missing: "Untranslated"')
})
