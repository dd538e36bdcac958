import fc from 'fast-check'
import { expect, test } from 'vitest'
import { linkTo } from '../../../app/core/access/address'
import { newBoardAccess } from '../../../app/core/access/keys'
import { fragmentOf, readFragment } from '../../../app/core/access/link'
import { linkToPlace, placeIn } from '../../../app/core/access/place'
import { changesIn } from '../../../app/core/changes/changes'
import { allWrites } from '../../../app/core/yjs/writes'
import { wordChanges } from '../../../app/ui/history/difference'
import { addPin, removeComment } from '../../../app/workshop/comments/comments'
import { spansOf } from '../../../app/workshop/comments/spans'
import { path, TestEditor } from '../editor/test-editor'

const SEEDED = { seed: 1, numRuns: 300 }

test('a thread on empty canvas outlasts the eraser, is not duplicated, and goes with its last comment', () => {
  const ana = new TestEditor()
  ana.note([400, 400], 'Idea')
  const pin = addPin(ana.board, { x: 100, y: 100 }, 'Ana', 'Here?')
  ana.press('Escape', 'E').drag(path('90,90 100,100 110,110')).press('V').click([100, 100])
  expect(ana.selected).toEqual([])
  ana.press('Mod+A', 'Mod+D')
  expect(ana.shapes.map(({ type }) => type)).toEqual(['note', 'pin', 'note'])
  removeComment(ana.board, pin, ana.shape(pin).comments[0].id)
  expect(ana.shape(pin)).toBeUndefined()
  ana.press('Mod+Z')
  expect(ana.shape(pin).comments).toMatchObject([{ text: 'Here?', at: expect.any(Number) }])
})

test('strokes that are drawn close together are one change', () => {
  const ana = new TestEditor()
  for (const x of [0, 40, 80, 900]) ana.press('P').drag(path(`${x},0 ${x + 10},30 ${x + 20},5`))
  const changes = changesIn(ana.board, allWrites(ana.doc))
  expect(changes.map(({ shapes }) => shapes.length)).toEqual([3, 1])
})

test.each([
  ['See https://a.example/x.', ['https://a.example/x']],
  ['(https://a.example/f(x)), or www.b.example!', ['https://a.example/f(x)', 'https://www.b.example/']],
  ['これ https://a.example/x。どう', ['https://a.example/x']],
  ['javascript:alert(1) data:text/html,x http://', []],
])('the links in “%s”', (text, links) => {
  expect(spansOf(text, []).flatMap(({ link }) => link ?? [])).toEqual(links)
})

test('any comment is shown letter for letter, and links only to the web', () => {
  const bit = fc.oneof(
    fc.constantFrom('https://', 'www.', '@', '@Ana', 'İ', ')', '(', '.', ' ', '田'),
    fc.string(),
  )
  fc.assert(
    fc.property(fc.array(bit), (bits) => {
      const spans = spansOf(bits.join(''), ['Ana', 'İ', '田', '', '@'])
      expect(spans.map(({ text }) => text).join('')).toBe(bits.join(''))
      for (const { link } of spans) expect(link ?? 'http:').toMatch(/^https?:/)
    }),
    SEEDED,
  )
})

test('a link to any place opens its board, gives the server nothing, and outlasts a full stop', () => {
  const { editor } = newBoardAccess((length) => new Uint8Array(length).fill(7))
  const id = fc
    .string({ unit: 'grapheme', minLength: 1 })
    .chain((text) => fc.constantFrom(text, `${text}?/#.-`))
  for (const grant of [editor, { ...editor, lineage: '0123abcd' }]) {
    const board = linkTo(grant, 'https://board.example/team/')
    expect(placeIn(board)).toBeNull()
    fc.assert(
      fc.property(id, fc.option(id, { nil: undefined }), (shape, comment) => {
        const link = new URL(`${linkToPlace(board, { shape, comment })}.`)
        expect([link.pathname, link.search, link.hash.includes('?')]).toEqual(['/team/', '', false])
        expect(fragmentOf(readFragment(link.hash.slice(1)))).toBe(fragmentOf(grant))
        expect(placeIn(link.href)).toEqual({ shape, comment })
      }),
      SEEDED,
    )
  }
  expect(placeIn('#key/%E0%A4%A')).toBeNull()
})

test('History compares texts word by word', () => {
  expect(wordChanges('Ship on Friday.', 'Ship on Monday.')).toEqual([
    { text: 'Ship on ' },
    { text: 'Friday', is: 'gone' },
    { text: 'Monday', is: 'new' },
    { text: '.' },
  ])
})
