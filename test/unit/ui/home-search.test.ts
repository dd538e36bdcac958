import fc from 'fast-check'
import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { Board } from '../../../app/core/board/board'
import { addShapes } from '../../../app/core/scripting/edits'
import { fold } from '../../../app/editor/search'
import { hitsIn, searchBoards, termsOf, wordsOn } from '../../../app/ui/home/search'

function boardWith(...texts) {
  const board = new Board(new Y.Doc(), { measure: (text) => text.length / 2 })
  addShapes(
    board,
    texts.map((text, row) => ({ type: 'note', id: `n${row}`, x: 0, y: row * 400, text })),
  )
  return board
}

const found = (board, query, limit = 3) => hitsIn(wordsOn(board), termsOf(query), limit)

test('a board is found by words of its title and contents together, and a title comes first', () => {
  const records = [
    { id: 'retro', title: 'Retro' },
    { id: 'plan', title: 'Budget plan' },
    { id: 'unread', title: '' },
  ]
  const words = new Map([['retro', wordsOn(boardWith('The BUDGET was unclear', 'Café'))]])
  const search = (query) => searchBoards(records, words, termsOf(query)).map(({ id }) => id)

  expect(search('budget')).toEqual(['plan', 'retro'])
  expect(search('retro cafe unclear')).toEqual(['retro'])
  expect(search('budget holiday')).toEqual([])
  expect(search('untitled')).toEqual(['unread'])
})

test('the hits are the texts with most of the words, as they were written', () => {
  const board = boardWith('Only a café', 'Der ﬁnale\nCafe\u0301 plan', 'Nothing', 'Plan the café')

  expect(found(board, 'cafe plan', 1)).toEqual({
    count: 2,
    hits: [{ place: { shape: 'n1' }, before: 'Der ﬁnale ', match: 'Cafe\u0301', after: ' plan' }],
  })
  expect(found(board, 'holiday')).toEqual({ count: 0, hits: [] })
})

test('a hit in a comment leads to that comment', () => {
  const all = () => [
    { id: 'note', text: '', tags: [], person: '', comments: [{ id: 'c1', text: 'Ask finance' }] },
  ]

  expect(found({ all }, 'finance').hits[0].place).toEqual({ shape: 'note', comment: 'c1' })
})

test('whatever other texts hold, a hit is on its own shape', () => {
  const texts = fc.array(fc.string({ unit: 'binary', maxLength: 20 }), { maxLength: 4 })
  fc.assert(
    fc.property(texts, (others) => {
      const [hit] = found(boardWith(...others, `${others.join('\n')} Needle`), 'needle').hits
      expect([hit.place.shape, fold(hit.match)]).toEqual([`n${others.length}`, 'needle'])
    }),
    { seed: 1, numRuns: 60 },
  )
})
