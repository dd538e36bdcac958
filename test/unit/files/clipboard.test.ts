import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readClipboard } from '../../../app/core/files/import/clipboard'
import { readCopiedHtml } from '../../../app/core/files/import/copied-html'

const RUNS = Number(process.env.FUZZ_RUNS ?? 300)
const PICTURE = [new File(['pixels'], 'image.png')]

const pasted = (text: string, html = '', files: File[] = []) => readClipboard({ text, html, files })
const office = (body: string) =>
  `<html><head><title>x</title><style><!-- td {color:red} --></style></head><body>\r\n<!--StartFragment-->${body}<!--EndFragment--></body></html>`
const wordItem = (words: string) =>
  `<p style='mso-list:l0 level1 lfo1'><![if !supportLists]><span style='mso-list:Ignore'>·<span>&nbsp; </span></span><![endif]>${words}<o:p></o:p></p>\r\n`

test('a sentence from Office is text, although a picture of it comes along', () => {
  const text = { kind: 'text', text: 'We ship on Friday.' }
  expect(pasted(text.text, office('<p>We ship on\r\nFriday.</p>'), PICTURE)).toMatchObject(text)
  expect(pasted(text.text, '', PICTURE)).toMatchObject(text)
})

test('one column of cells is cells, and one cell is text', () => {
  const html = office('<table><tr>\r\n <td>a &amp; b</td></tr><tr><td>two<br>\r\n  lines</td></tr></table>')
  expect(pasted('a & b\r\n"two\nlines"\r\n', html, PICTURE)).toMatchObject({
    rows: [['a & b'], ['two\nlines']],
  })
  expect(pasted('"a\nb"\r\n', '<table><td>a<br>b</table>', PICTURE)).toMatchObject({
    kind: 'text',
    text: 'a\nb',
  })
})

test('merged cells leave the others in their columns', () => {
  const html =
    '<table><tr><td rowspan=2>a<td colspan=2>b<td>c<tr><td><p>d</p> <p>e</p><td><ul><li>f<li>g</ul></table>'
  expect(pasted('', html)).toMatchObject({
    rows: [
      ['a', 'b', '', 'c'],
      ['', 'd\ne', 'f\ng'],
    ],
  })
})

test.each([
  ['a browser', 'https://example.org/cat.png', '<img src="https://example.org/cat.png">'],
  ['a browser that adds its description', 'A cat', '<img alt="A cat">'],
  ['a file manager', '/home/ada/image.png', ''],
  ['a screenshot', '', ''],
])('a picture from %s is a picture', (_, text, html) => {
  expect(pasted(text, html, PICTURE)).toEqual({ kind: 'files', files: PICTURE })
})

test('pictures among the words are counted', () => {
  expect(pasted('Look', '<p>Look<img src=a></p>', PICTURE)).toMatchObject({ kind: 'text', pictures: 1 })
})

test.each([
  ['Word', '', office(wordItem('First') + wordItem('1. Mai'))],
  ['a web page', '', '<ol><li><p>First</p><ul><li>1. Mai</li></ul></li></ol>'],
  ['bullets and tabs', '•\tFirst\r\n•\t1. Mai\r\n', ''],
  ['numbers and tabs', '1.\tFirst\r\n\ta)\t1. Mai\r\n', ''],
])('a list from %s is its items, with no bullets', (_, text, html) => {
  expect(pasted(text, html)).toMatchObject({ kind: 'list', items: ['First', '1. Mai'] })
})

test.each([
  [
    'a\t\t"two\r\nlines"\r\n\tb\t',
    [
      ['a', '', 'two\nlines'],
      ['', 'b', ''],
    ],
  ],
  [
    '"Hi" she said\t"a\t""b"""\n"c"\td',
    [
      ['"Hi" she said', 'a\t"b"'],
      ['"c"', 'd'],
    ],
  ],
  ['"two\nlines"\r\nnext', [['two\nlines'], ['next']]],
  [
    'No\tIdea\n1.\tTea',
    [
      ['No', 'Idea'],
      ['1.', 'Tea'],
    ],
  ],
])('cells without HTML stay whole: %j', (text, rows) => {
  expect(pasted(text)).toMatchObject({ kind: 'cells', rows })
})

test('code and prose stay one text', () => {
  for (const text of ['if (a) {\n\tb()\n}', 'one\ntwo', '- a\n- b', 'Ideas\n•\ta\n•\tb'])
    expect(pasted(text)).toMatchObject({ kind: 'text', text })
})

test('any HTML gives each of its words once', () => {
  const tags = 'table tr td th ul li p br div img b'.split(' ').flatMap((name) => [`<${name}>`, `</${name}>`])
  const piece = fc.constantFrom(
    ...tags,
    '<td colspan=9e9 rowspan=3>',
    '<td colspan=-1>',
    'Ω',
    'Ω',
    ' ',
    '&',
    '<!-- -->',
  )
  const property = fc.property(fc.array(piece, { size: 'medium' }), (pieces) => {
    const { rows, items, prose } = readCopiedHtml(pieces.join(''))
    expect([rows, items, prose].join().replace(/[^Ω]/g, '')).toBe(pieces.join().replace(/[^Ω]/g, ''))
  })
  fc.assert(property, { seed: 1, numRuns: RUNS })
})

test('any text keeps every letter', () => {
  const texts = fc.string({ unit: fc.constantFrom(...'ΩΩ"\t\n\r •-'), size: 'medium' })
  const letters = (value: unknown) => JSON.stringify(value).replace(/[^Ω]/g, '')
  fc.assert(
    fc.property(texts, (text) => letters(pasted(text)) === letters(text)),
    { seed: 1, numRuns: RUNS },
  )
})
