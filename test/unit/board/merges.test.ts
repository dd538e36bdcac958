import { describe, expect, test } from 'vitest'
import * as Y from 'yjs'
import { restoreShapes } from '../../../app/core/board/recovery'
import { Board } from '../../../app/core/board/board'
import { pointsOf } from '../../../app/core/board/placement'
import { addComment } from '../../../app/workshop/comments/comments'
import { measure, path, syncedEditors } from '../editor/test-editor'

const noPause = async () => {}
const textsOf = ({ shapes }) => shapes.map(({ text }) => text)

/** Two editors. After each spell apart they must agree, and so must a device that opens the board afresh. */
function pair() {
  const editors = syncedEditors(2)
  const [a, b] = editors
  const apart = async (work) => {
    editors.part()
    await work()
    editors.meet()
    const reopened = new Y.Doc()
    Y.applyUpdate(reopened, Y.encodeStateAsUpdate(a.doc))
    expect(b.shapes).toEqual(a.shapes)
    expect(new Board(reopened, { measure }).all()).toEqual(a.shapes)
  }
  return { a, b, apart }
}

const write = (person, id) => person.select(id).press('Enter')

describe('a deletion that crosses with a change', () => {
  test('leaves a note that was written in, whole', async () => {
    const { a, b, apart } = pair()
    const note = a.note([0, 0], 'Buy milk')
    await apart(() => [a.select(note).press('Delete'), write(b, note).type(' and eggs').press('Escape')])
    expect(a.shapes).toMatchObject([{ id: note, text: 'Buy milk and eggs', x: -100 }])

    expect(a.select(note).press('Delete').shapes).toEqual([])
    expect(b.shapes).toEqual([])
  })

  test('leaves a stroke that was commented on', async () => {
    const { a, b, apart } = pair()
    const stroke = a.draw('P', path('0,0 50,50 90,20'))
    await apart(() => [a.select(stroke).press('Delete'), addComment(b.board, stroke, 'B', 'Why?')])
    expect(a.shapes).toMatchObject([{ type: 'pen', comments: [{ text: 'Why?' }] }])
  })

  test('takes a note that was only moved or recoloured', async () => {
    const { a, b, apart } = pair()
    const note = a.note([0, 0], 'Old')
    await apart(() => [a.select(note).press('Delete'), b.move(note, [50, 0]).style({ fill: 'red' })])
    expect(a.shapes).toEqual([])
  })

  test('is undone without the frame that the shape was moved into, if that has gone too', async () => {
    const { a, b, apart } = pair()
    const [frame, box] = [a.draw('F', path('0,0 600,400')), a.box(800, 100)]
    await apart(() => [a.select(box).press('Delete'), b.move(box, [-700, 0])])
    b.select(frame).press('Delete')
    expect(a.press('Mod+Z').shapes).toMatchObject([{ id: box, x: 100, frame: null }])
  })

  test('leaves a frame that a shape was put into, without what its deleter had seen', async () => {
    const { a, b, apart } = pair()
    const frame = a.draw('F', path('0,0 600,400'))
    a.note([120, 120], 'seen')
    let added
    await apart(() => [a.select(frame).press('Delete'), (added = b.note([400, 200], 'unseen'))])
    expect(a.shapes).toMatchObject([{ id: frame }, { text: 'unseen', frame }])

    expect(b.move(added, [700, 0]).shapes).toMatchObject([{ id: frame }, { text: 'unseen', frame: null }])
  })

  test('a version that shows a frame keeps it, although its content alone had held it', async () => {
    const { a, b, apart } = pair()
    const [frame, note] = [a.draw('F', path('0,0 600,400')), a.note([900, 200], 'loose')]
    const version = a.shapes
    await apart(() => [a.select(frame).press('Delete'), b.move(note, [-600, 0])])
    await apart(() => restoreShapes(a.board, version, noPause))
    expect(b.shapes).toMatchObject([{ id: frame }, { id: note, frame: null }])
  })

  test('leaves the frame around a note that was written in', async () => {
    const { a, b, apart } = pair()
    const frame = a.draw('F', path('0,0 600,400'))
    const note = a.note([120, 120], 'seen')
    await apart(() => [a.select(frame).press('Delete'), write(b, note).type('!').press('Escape')])
    expect(a.shapes).toMatchObject([{ id: frame }, { text: 'seen!', frame }])
  })

  test('undoing the making of a note leaves it to someone who wrote in it meanwhile', async () => {
    const { a, b, apart } = pair()
    const note = a.box(0, 0, 200, 200, { type: 'note', text: 'Idea' })
    await apart(() => [a.press('Mod+Z'), write(b, note).type(' two').press('Escape')])
    expect(a.shapes).toMatchObject([{ id: note, x: 0, text: 'Idea two' }])
  })

  test('words that cross with the erasing of their shape come up on a note', async () => {
    const { a, b, apart } = pair()
    const box = a.box(0, 0, 200, 100, { text: 'Gone' })
    await apart(() => [
      a.board.edit((edit) => edit.erase([box])),
      write(b, box).type(' Mine').press('Escape'),
    ])
    expect(a.shapes).toMatchObject([{ id: box, type: 'note', text: ' Mine' }])
    expect(a.move(box, [0, 300]).press('Delete').shapes).toEqual([])
  })

  test('a note that stayed for a comment stays when the comment is deleted', async () => {
    const { a, b, apart } = pair()
    const note = a.note([0, 0], 'Keep')
    await apart(() => [a.select(note).press('Delete'), addComment(b.board, note, 'B', 'Why?')])
    await apart(() => b.board.edit((edit) => edit.update(note, { comments: [] })))
    expect(textsOf(a)).toEqual(['Keep'])
  })

  test('a frame that was erased as someone named it lets its content go, and a version brings it back', async () => {
    const { a, b, apart } = pair()
    const [frame, inner] = [a.draw('F', path('0,0 600,400')), a.draw('F', path('900,0 1200,200'))]
    const version = a.shapes
    await apart(() => [
      a.board.edit((edit) => edit.erase([frame])),
      b.board.edit((edit) => edit.update(frame, { text: 'Plan' })),
      b.board.edit((edit) => edit.update(inner, { x: 50, y: 50, frame })),
    ])
    expect([b.shape(frame).type, b.shape(inner).frame]).toEqual(['note', null])
    await apart(() => restoreShapes(a.board, version, noPause))
    expect(b.shape(frame)).toMatchObject({ type: 'frame', width: 600 })
  })

  test('a note that is brought back while someone erases it comes back whole', async () => {
    const { a, b, apart } = pair()
    const note = a.box(0, 0, 200, 200, { text: 'Keep me', runs: [{ length: 7, bold: true }] })
    addComment(a.board, note, 'A', 'Please')
    const before = a.move(note, [50, 0]).shapes
    a.select(note).press('Delete')
    await apart(() => [a.press('Mod+Z'), b.board.edit((edit) => edit.eraseDeleted())])
    expect(b.shapes).toEqual(before)
  })

  test('someone who is typing keeps their editor, and their next key keeps the note', () => {
    const { a, b } = pair()
    const note = a.note([0, 0], 'Pro')
    write(b, note).type('s')
    a.select(note).press('Delete')
    expect([b.shapes, b.editor.text.current.get().isDeleted]).toEqual([[], true])

    b.type(' r n').press('Escape')
    expect(a.shapes).toMatchObject([{ id: note, text: 'Pros r n' }])
  })

  test('a deletion stands if the person who was typing stops', () => {
    const { a, b } = pair()
    const note = a.note([0, 0], 'Pro')
    write(b, note)
    a.select(note).press('Delete')
    expect([b.press('Escape').shapes, b.editor.text.current.get()]).toEqual([[], null])
  })
})

describe('two rewrites of one text', () => {
  const [OLD, LUNCH, MOVED] = [
    'Meet on Monday at noon',
    'Lunch on Friday at one',
    'Meeting moved to Tuesday morning',
  ]
  const ways = {
    pasted: (person, id, text) => write(person, id).selectText().paste(text).press('Escape'),
    typed: (person, id, text) => write(person, id).selectText().type(text).press('Escape'),
    scripted: (person, id, text) => person.board.edit((edit) => edit.update(id, { text })),
  }

  test.each(Object.keys(ways))('%s, both stay whole, and each undoes cleanly', async (way) => {
    const { a, b, apart } = pair()
    const note = a.box(0, 0, 200, 200, { type: 'note', text: OLD })
    await apart(() => [ways[way](a, note, LUNCH), ways[way](b, note, MOVED)])
    expect(textsOf(a)).toEqual([`${LUNCH}\n${MOVED}`])
    expect(textsOf(a.press('Mod+Z'))).toEqual([`${OLD}\n${MOVED}`])
    expect(textsOf(b.press('Mod+Z'))).toEqual([OLD])
  })

  test('the line break between them can be deleted, and undo brings it back', async () => {
    const { a, b, apart } = pair()
    const note = a.note([0, 0])
    await apart(() => [ways.typed(a, note, 'one'), ways.typed(b, note, 'two')])
    expect(textsOf(write(a, note).selectText(3, 4).paste(', ').press('Escape'))).toEqual(['one, two'])
    expect([textsOf(b), textsOf(a.press('Mod+Z'))]).toEqual([['one, two'], ['one\ntwo']])
  })

  test.each([
    ['adds a word before one that starts alike', 'cat dog', 'car cat dog', 'dog', 'car dog'],
    ['deletes a word before one that starts alike', 'car cat dog', 'cat dog', 'car dog', 'dog'],
    ['rewrites a text with its first and last letters', 'Meet at noon', 'Moon', 'Tea', 'Moon\nTea'],
  ])('a script that %s cuts no word apart', async (_, text, mine, theirs, merged) => {
    const { a, b, apart } = pair()
    const note = a.box(0, 0, 200, 200, { text })
    await apart(() => [ways.scripted(a, note, mine), ways.scripted(b, note, theirs)])
    expect(textsOf(a)).toEqual([merged])
  })

  test('a version has the line break between them, also after one was rewritten', async () => {
    const { a, b, apart } = pair()
    const note = a.note([0, 0], 'one')
    await apart(() => [ways.scripted(a, note, 'one more'), ways.pasted(b, note, 'two')])
    const version = a.shapes
    write(a, note).selectText(0, 5).paste('').press('Escape')
    await apart(() => restoreShapes(a.board, version, noPause))
    expect(textsOf(b)).toEqual([' more\ntwo'])
  })

  test('a script that adds to a text or changes one line leaves the rest to others', async () => {
    const { a, b, apart } = pair()
    const note = a.box(0, 0, 200, 200, { text: 'Build: red\nTests: 10' })
    await apart(() => [
      ways.scripted(a, note, 'Build: green\nTests: 10'),
      ways.scripted(b, note, 'Build: red\nTests: 10 of 12'),
    ])
    expect(textsOf(a)).toEqual(['Build: green\nTests: 10 of 12'])
  })
})

describe('what two people bring back comes once', () => {
  test('a note that both deleted', async () => {
    const { a, b, apart } = pair()
    const note = a.note([0, 0], 'hello')
    await apart(() => [a, b].map((person) => person.select(note).press('Delete')))
    await apart(() => [a.press('Mod+Z'), b.press('Mod+Z')])
    expect(textsOf(a)).toEqual(['hello'])
  })

  test('words that both deleted, in different amounts', async () => {
    const { a, b, apart } = pair()
    const note = a.note([0, 0], 'say hello world now')
    await apart(() => [
      write(a, note).selectText(4, 16).paste(''),
      write(b, note).selectText(10, 16).paste(''),
    ])
    await apart(() => [a.press('Escape', 'Mod+Z'), b.press('Escape', 'Mod+Z')])
    expect(textsOf(a)).toEqual(['say hello world now'])
    expect(textsOf(write(b, note).selectText(10, 16).paste(''))).toEqual(['say hello now'])
  })

  test.each([
    ['with', (shape) => shape],
    ['without', (shape) => ({ ...shape, letters: null })],
  ])('a version %s the identities of its letters', async (_, asKept) => {
    const { a, b, apart } = pair()
    const [changed, erased] = [a.note([0, 0], 'hello'), a.note([400, 0], 'there')]
    const version = a.shapes.map(asKept)
    write(a, changed).selectText().paste('bye').press('Escape')
    a.board.edit((edit) => edit.erase([erased]))
    await apart(() => Promise.all([a, b].map(({ board }) => restoreShapes(board, version, noPause))))
    expect(textsOf(a)).toEqual(['hello', 'there'])
  })

  test.each([0, 1])(
    'a word that was erased letter by letter, beside what another typed (%i)',
    async (first) => {
      const { a, b, apart } = pair()
      const [one, other] = first ? [a, b] : [b, a]
      const note = a.note([0, 0], 'Buy milk')
      await apart(() => {
        write(one, note)
        for (const end of [8, 7, 6, 5]) one.selectText(end - 1, end).paste('')
        one.press('Escape', 'Mod+Z')
        write(other, note).type(' and eggs').press('Escape')
      })
      expect(textsOf(a)).toEqual(['Buy milk and eggs'])
    },
  )

  test('a word that one undoes back and the other restores', async () => {
    const { a, b, apart } = pair()
    const note = a.note([0, 0], 'one two')
    const version = b.shapes
    write(a, note).selectText(3).paste('').press('Escape')
    await apart(() => [a.press('Mod+Z'), restoreShapes(b.board, version, noPause)])
    expect(textsOf(a)).toEqual(['one two'])
  })
})

describe('what is stored is what a person chose', () => {
  test('a restored arrow is free again, although its tie to a deleted box did not show', async () => {
    const { a } = pair()
    const box = a.box(400, 200)
    const arrow = a.draw('A', path('0,0 100,0'))
    const version = a.shapes
    a.board.edit((edit) =>
      edit.update(arrow, { end: { shape: box, anchor: { x: 0.5, y: 0.5 }, exact: false } }),
    )
    a.select(box).press('Delete')
    await restoreShapes(a.board, version, noPause)
    expect([a.shape(arrow).end, pointsOf(a.shape(arrow))]).toEqual([null, [{ x: 0, y: 0 }, { x: 100, y: 0 }]]) // prettier-ignore
  })

  test.each([
    ['moved', (person, id) => (person.move(id, [40, 40]), id)],
    ['turned', (person, id) => (person.board.edit((edit) => edit.update(id, { angle: 1 })), id)],
    ['duplicated', (person, id) => person.select(id).press('Mod+D').last.id],
  ])('a note that grew and was %s shrinks again', (_, change) => {
    const { a } = pair()
    const grown = a.note([100, 100], 'word '.repeat(80))
    expect(a.shape(grown).height).toBeGreaterThan(300)
    const note = change(a, grown)
    expect(write(a, note).selectText().paste('short').shape(note).height).toBeCloseTo(200)
  })

  test.each(['center', 'end'])('aligning a new text to the %s leaves it in place', (align) => {
    const { a } = pair()
    a.draw('T', [[100, 100]])
    const before = a.type('x'.repeat(30)).press('Escape').last
    expect(a.select(before.id).style({ align }).last).toMatchObject({ x: before.x, width: before.width })
    expect(a.press('Mod+Z').last).toMatchObject({ x: before.x, align: 'start' })
  })
})
