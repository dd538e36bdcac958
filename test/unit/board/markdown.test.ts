import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isRuns } from '../../../app/core/board/document/formatting'
import { readMarkdown } from '../../../app/core/board/text/markdown-reader'
import { markdownOf } from '../../../app/core/board/text/markdown-writer'

test.each([
  ['One\ntwo\n\nthree', 'One\ntwo\n\nthree'],
  ['**bold *both*** <u>under</u> ~~gone~~ `a*b`', 'bold both under gone a*b'],
  ['See [the **plan**](https://example.org/a) now', 'See the plan now'],
  ['# One\n## Two\n\nWords', 'One\nTwo\nWords'],
  ['- a\n    - b\n- [ ] c\n- [x] d\n\nAfter', 'a\nb\nc\nd\nAfter'],
  ['1. a\n2. b', 'a\nb'],
  ['Run:\n\n```sh\nls *\n\npwd\n```', 'Run:\nls *\n\npwd'],
  ['1\\. Mai \\*x\\* \\<b\\>', '1. Mai *x* <b>'],
])('%j reads as %j, and is written back the same', (markdown, text) => {
  const read = readMarkdown(markdown)
  expect([read.text, markdownOf(read)]).toEqual([text, markdown])
})

test('HTML and a link that is not safe stay text', () => {
  const markdown = '<img src=x onerror=1> [a](javascript:1)'
  expect(readMarkdown(markdown)).toEqual({ text: markdown, runs: null })
})

const marks = fc.string({
  unit: fc.constantFrom(...'ab1 .-+#>*_`~[]()<&|\\=!\n', '<u>', '</u>', '```'),
  maxLength: 24,
})

test('plain words come back from Markdown as they were', () => {
  const words = marks.filter((text) => !/^\s|\s$| \n|\n /.test(text))
  fc.assert(
    fc.property(words, (text) => {
      expect(readMarkdown(markdownOf({ text, runs: null }))).toEqual({ text, runs: null })
    }),
    { seed: 1, numRuns: 1000 },
  )
})

test('any input gives runs that a board can store', () => {
  fc.assert(
    fc.property(marks, (markdown) => {
      const { text, runs } = readMarkdown(markdown)
      return !runs || (isRuns(runs) && runs.reduce((sum, { length }) => sum + length, 0) === text.length)
    }),
    { seed: 1, numRuns: 1000 },
  )
})
