import { expect, test } from 'vitest'
import { searchText } from '../../../app/editor/search'
import { at, freshly, keys, knob, named, team, treeOf } from './containers'

function withColumns(count = 1) {
  const editors = team(count)
  const [one] = editors
  keys(one.run('insert.column'), 'Todo<Escape>').click(knob(one, 'card'))
  keys(one, 'a<Tab>b<Tab>c<Escape>').select(named(one, 'Todo').id)
  keys(one.run('selection.column.next'), 'Done<Escape>').select()
  return editors
}
const both = (one) => `${treeOf(one, 'Todo')} ${treeOf(one, 'Done')}`

test('a dragged card opens a gap where it will go, and the rest close up', () => {
  const [one] = withColumns()
  const [first, second] = [named(one, 'a').y, named(one, 'b').y]
  const shownAt = (text) => one.editor.overlay.get().drafts.find((shape) => shape.text === text).y
  const top = [at(one, 'a')[0], first + 2]
  one.trace([at(one, 'c'), top])
  expect(shownAt('a')).toBe(second)
  one.pointer('up', top).trace([at(one, 'c'), at(one, 'Done')])
  expect(shownAt('a')).toBe(first)
  one.pointer('up', at(one, 'Done'))
  expect(both(one)).toBe('Todo(a b) Done(c)')
  expect(named(one, 'Todo').caption.lines[0].text).toBe('2')
  expect(both(one.press('Mod+Z', 'Mod+Z'))).toBe('Todo(a b c) Done')
})

test('a note is a card while it is in a column, which grows, and has its own size again outside', () => {
  const [one] = withColumns()
  const id = one.note([0, 200], 'word '.repeat(30))
  one.select().drag([one.middle(id), at(one, 'a')])
  expect(one.shape(id).width).toBe(named(one, 'a').width)
  expect(named(one, 'Todo').maxY).toBeGreaterThan(named(one, 'c').maxY)
  expect(named(one, 'Todo').height).toBeGreaterThan(named(one, 'Done').height)
  one.click([0, 0]).drag([one.middle(id), [0, 200]])
  expect(one.shape(id)).toMatchObject({ frame: null, width: 200, laid: null })
  expect(named(one, 'Todo').height).toBe(named(one, 'Done').height)
})

test('the arrow keys move a card through its column and to the next', () => {
  const [one] = withColumns()
  expect(both(one.click(at(one, 'a')).press('ArrowDown'))).toBe('Todo(b a c) Done')
  expect(both(one.press('ArrowRight'))).toBe('Todo(b c) Done(a)')
  expect(one.heard.announce.at(-1)).toBe('Done, card 1 of 1')
})

test('cards that are moved and added apart stack the same everywhere, though their column moves', () => {
  const editors = withColumns(3)
  const [a, b, c] = editors
  editors.apart(() => {
    a.click(at(a, 'a')).press('ArrowRight')
    keys(b.click(knob(b, 'card', 1)), 'new<Escape>')
    c.select(named(c, 'Todo').id).press('Shift+ArrowLeft')
  })
  expect(both(c)).toMatch(/^Todo\(b c\) Done\((a new|new a)\)$/)
  expect([b.shapes, freshly(a)]).toEqual([a.shapes, a.shapes])
})

test('tags and a person show on a card, and are found', () => {
  const [one] = withColumns()
  const { id, height } = named(one, 'b')
  one.board.edit((edit) => edit.update(id, { tags: ['urgent'], person: 'Ada' }))
  expect(one.shape(id).caption.lines.map(({ text }) => text)).toEqual(['Tester', 'urgent', '@Ada'])
  expect(one.shape(id).height).toBeGreaterThan(height)
  expect(searchText(one.board, 'urgent @ada')).toEqual([one.shape(id)])
})

const tag = (one, tags) => one.board.edit((edit) => edit.update(named(one, 'b').id, { tags }))

test('changes that are made apart to the tags of one note all survive, and undo takes back only its own', () => {
  const editors = withColumns(2)
  const [a, b] = editors
  tag(a, ['old', 'kept'])
  editors.apart(() => {
    tag(a, ['kept', '100% sure'])
    tag(b, ['old', 'kept', 'urgent'])
  })
  expect(named(b, 'b').tags).toEqual(['kept', '100% sure', 'urgent'])
  expect([b.shapes, freshly(a)]).toEqual([a.shapes, a.shapes])
  a.press('Mod+Z')
  expect(named(b, 'b').tags).toEqual(['old', 'kept', 'urgent'])
})

test('a tag is undone after its note was deleted and brought back', () => {
  const [one] = withColumns()
  tag(one, ['urgent'])
  one.select(named(one, 'b').id).press('Delete', 'Mod+Z')
  expect(named(one, 'b').tags).toEqual(['urgent'])
  expect(named(one.press('Mod+Z'), 'b').tags).toEqual([])
})

test('tags that a merge puts past the limit show once there is room', () => {
  const editors = withColumns(2)
  const [a, b] = editors
  const full = Array.from({ length: 19 }, (_, index) => `t${index}`)
  tag(a, full)
  editors.apart(() => [tag(a, [...full, 'x']), tag(b, [...full, 'y'])])
  expect(named(b, 'b').tags).toEqual([...full, 'x'])
  tag(b, [...full.slice(1), 'x'])
  expect(named(a, 'b').tags).toEqual([...full.slice(1), 'x', 'y'])
})
