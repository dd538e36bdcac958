import fc from 'fast-check'
import Papa from 'papaparse'
import { expect, onTestFinished, test } from 'vitest'
import { readCsv } from '../../../app/core/files/import/csv'
import { readFile } from '../../../app/core/files/import/read-file'
import { readers } from '../../../app/node/files/readers'
import { UNWATCHED } from '../../../app/core/files/job'
import { Refusal } from '../../../app/core/files/refusal'
import { speak } from '../../../app/core/language/translate'

const RUNS = Number(process.env.FUZZ_RUNS ?? 300)
const ROWS = [
  ['Idee', 'Preis'],
  ['Äpfel, Birnen', '1,5 €'],
  ['zwei\nZeilen; "so"', '2,5 €'],
]

const saved = (delimiter: string, rows = ROWS) => `${Papa.unparse(rows, { delimiter })}\r\n`
const read = (content: BlobPart, name = 'ideas.csv') =>
  readFile(new File([content], name), readers, UNWATCHED)
const textsIn = async (content: BlobPart, name?: string) =>
  (await read(content, name)).shapes.map(({ text }) => text)

test.each<[string, BlobPart]>([
  ['commas', saved(',')],
  ['semicolons', saved(';')],
  ['tabs', saved('\t')],
  ['a byte order mark', `\ufeff${saved(';')}`],
  ['UTF-16', Buffer.from(`\ufeff${saved('\t')}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${saved(',')}`, 'utf16le').swap16()],
  ['Windows-1252', Buffer.from(saved(';').replaceAll('€', '\x80'), 'latin1')],
  ['an old Mac’s line ends', saved(',').replace(/\r?\n/g, '\r')],
  ['empty rows', `\r\n;\r\n${saved(';').replaceAll('\r\n', '\r\n;\r\n\r\n')}`],
  ['a line that names the separator', `sep=|\r\n${saved('|')}`],
])('a table saved with %s becomes notes in its rows and columns, whatever its name', async (_, content) => {
  const notes = ROWS.flatMap((row, y) =>
    row.map((text, x) => ({ type: 'note', text, x: x * 220, y: y * 220 })),
  )
  expect((await read(content)).shapes).toMatchObject(notes)
  expect((await read(content, 'file')).shapes).toMatchObject(notes)
})

test.each(['[Draft] Retro, May\r\n\r\n', '[Draft] Retro, May;\r\n;\r\n'])(
  'a title stands above the notes: %j',
  async (title) => {
    const [heading, ...notes] = (await read(title + saved(';'))).shapes
    expect(heading).toMatchObject({ type: 'text', text: '[Draft] Retro, May' })
    expect(notes.map(({ text }) => text)).toEqual(ROWS.flat())
  },
)

test('one column is not split at the commas of its sentences', async () => {
  const lines = ['Idee', 'Äpfel, Birnen', 'Ja, gern', 'Nein, danke']
  expect(await textsIn(lines.join('\r\n'))).toEqual(lines)
})

test('an encoding that had to be guessed follows the language, and is mentioned', async () => {
  expect(await read(Buffer.from('año;niño', 'latin1'))).toMatchObject({
    shapes: [{ text: 'año' }, { text: 'niño' }],
    notices: { guessedEncoding: 1 },
  })
  onTestFinished(() => speak('en', {}))
  speak('ja-JP', {})
  expect(await textsIn(Buffer.from('93fa967b', 'hex'))).toEqual(['日本'])
})

test.each<[string, string, BlobPart, string]>([
  ['an unclosed quote', 'quotes', 'a,b\n"c,d\ne,f\n', 'a.csv'],
  ['too many cells', 'notes', 'a,b\n'.repeat(1001), 'a.csv'],
  ['a letter', 'kind', 'Dear all,\nwe meet at noon.\nBring food, please.\nAda', 'letter.txt'],
  ['a program', 'kind', '\x7fELF\x02\x01,a\n\0,b\n', 'a.out'],
])('%s is refused as “%s”', async (_, reason, content, name) => {
  await expect(read(content, name)).rejects.toMatchObject({ reason })
})

test('any table with a header comes back as it was saved', async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'aä1;,"\t\n ') }).map((text) => `x${text}`)
  const tables = fc
    .array(fc.tuple(cell, cell, cell), { minLength: 1 })
    .map((rows) => [['A', 'B', 'C'], ...rows])
  const property = fc.asyncProperty(tables, fc.constantFrom(',', ';', '\t'), async (rows, separator) => {
    expect((await readCsv(new Blob([saved(separator, rows)]), true)).rows).toEqual(rows)
  })
  await fc.assert(property, { seed: 1, numRuns: RUNS })
})

test('any text is refused in words, or keeps every letter', async () => {
  const texts = fc.string({ unit: fc.constantFrom(...'aaa;,"\t\n\r \ufeff'), minLength: 1, size: 'medium' })
  const property = fc.asyncProperty(texts, async (text) => {
    const outcome = await textsIn(text).catch((error: unknown) => error)
    if (Array.isArray(outcome)) expect(outcome.join().replace(/[^a]/g, '')).toBe(text.replace(/[^a]/g, ''))
    else expect(outcome).toBeInstanceOf(Refusal)
  })
  await fc.assert(property, { seed: 1, numRuns: RUNS })
})
