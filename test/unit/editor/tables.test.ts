import { expect, test } from 'vitest'
import { readClipboard } from '../../../app/core/files/import/clipboard'
import { openTable, pasteBlock } from '../../../app/editor/containers/table'
import { at, freshly, keys, knob, named, ofType, rowsOf, team } from './containers'

function withTable(count = 1) {
  const editors = team(count)
  keys(editors[0].run('insert.table'), 'a<Tab>b<Tab>c<Tab>d<Tab>e<Tab>f<Tab>g<Tab>h<Tab>i<Escape>')
  for (const one of editors) one.select()
  return editors
}

test('Tab fills a table cell by cell, and adds a row after the last', () => {
  const [one] = withTable()
  keys(one.click(at(one, 'i')), '<Enter><Tab>j<ArrowRight>k<Escape>')
  expect(rowsOf(one)).toEqual(['a b c', 'd e f', 'g h i', 'j k .'])
})

test('the arrows move between cells, Shift selects a block, and Delete empties it', () => {
  const [one] = withTable()
  keys(
    one.click(at(one, 'a')),
    '<ArrowDown><ArrowRight><ArrowRight><Shift+ArrowDown><Shift+ArrowLeft><Delete>',
  )
  expect(rowsOf(one)).toEqual(['a b c', 'd . .', 'g . .'])
  keys(one, '<Escape><Delete>')
  expect(one.shapes).toEqual([])
  expect(rowsOf(one.press('Mod+Z', 'Mod+Z'))).toEqual(['a b c', 'd e f', 'g h i'])
})

test('rows and columns are added, dragged, resized and deleted, and each is one step to undo', () => {
  const [one] = withTable()
  one.click(at(one, 'd')).drag([knob(one, 'row'), [at(one, 'a')[0], named(one, 'a').y]])
  one.drag([knob(one, 'column'), [named(one, 'c').maxX, at(one, 'c')[1]]])
  expect(rowsOf(one)).toEqual(['e f d', 'b c a', 'h i g'])
  const { x, y } = named(one, 'f')
  one.drag([[x, y + 20], [x + 50, y + 20]]) // prettier-ignore
  expect([named(one, 'h').width, ofType(one, 'table')[0].width]).toEqual([210, 530])
  one
    .click(knob(one, 'add', 1))
    .click(at(one, 'c'))
    .run('table.row.before')
    .run('table.column.delete')
  expect(rowsOf(one)).toEqual(['e d .', '. . .', 'b a .', 'h g .'])
  one.press(...Array(6).fill('Mod+Z'))
  expect([rowsOf(one), named(one, 'h').width]).toEqual([['a b c', 'd e f', 'g h i'], 160])
})

test('a drag moves a table that is not in use, and selects cells in one that is', () => {
  const [one] = withTable()
  const { x } = named(one, 'a')
  one.move(named(one, 'e').id, [100, 0], { mod: true })
  expect(named(one, 'a').x).toBe(x + 100)
  one.click(at(one, 'a')).drag([at(one, 'b'), at(one, 'f')])
  expect(one.editor.selection.now.shapes.map(({ text }) => text)).toEqual(['b', 'c', 'e', 'f'])
})

test('rows and columns that are added apart all survive, and the gap between them can be typed in', () => {
  const editors = withTable(3)
  const [a, b, c] = editors
  editors.apart(() => {
    keys(a.click(at(a, 'a')).run('table.row.after'), '<Enter>A<Escape>')
    keys(b.click(at(b, 'a')).run('table.column.after'), '<Enter>B<Escape>')
    keys(c.click(at(c, 'd')).run('table.row.after'), '<Enter>C<Escape>')
  })
  expect(rowsOf(a)).toEqual(['a B b c', 'A - . .', 'd . e f', 'C - . .', 'g . h i'])
  keys(a.click(at(a, 'A')), '<ArrowRight><Enter>x<Escape>')
  expect(rowsOf(b)[1]).toBe('A x . .')
  expect([b.shapes, c.shapes, freshly(a)]).toEqual([a.shapes, a.shapes, a.shapes])
})

test('a moved row stays whole while others move the table, move a column and add one', () => {
  const editors = withTable(4)
  const [a, b, c, d] = editors
  editors.apart(() => {
    a.click(at(a, 'a')).press('Mod+ArrowDown')
    b.click(at(b, 'a')).press('Mod+ArrowRight')
    keys(c.click(at(c, 'c')).run('table.column.after'), '<Enter>C<Escape>')
    d.move(named(d, 'e').id, [100, 50])
  })
  expect(rowsOf(d)).toEqual(['e d f .', 'b a c C', 'h g i .'])
})

test('copied cells are rows for a spreadsheet, in which a formula stays text', () => {
  const [one] = withTable()
  one.board.edit((edit) => {
    edit.update(named(one, 'a').id, { text: '=1+1' })
    edit.update(named(one, 'd').id, { text: '<b>two\nlines' })
    edit.update(named(one, 'e').id, { text: '-5' })
  })
  one.click(at(one, '=1+1')).click(at(one, '-5'), { shift: true })
  const { text, html } = one.editor.containers.get().copied('shapes')
  const rows = [["'=1+1", 'b'], ['<b>two\nlines', '-5']] // prettier-ignore
  expect(readClipboard({ text, html: '', files: [] }).rows).toEqual(rows)
  expect(readClipboard({ text: '', html, files: [] }).rows).toEqual(rows)
})

test('a pasted block makes the table as large as it needs', () => {
  const [one] = withTable()
  one.click(at(one, 'i'))
  pasteBlock(one.editor, openTable(one.editor), [[{ text: '1' }, { text: '2' }], [{ text: '3' }, { text: '4' }]]) // prettier-ignore
  expect(rowsOf(one)).toEqual(['a b c .', 'd e f .', 'g h 1 2', '. . 3 4'])
})

test('a key typed in one cell changes no other', () => {
  const [one] = withTable()
  const changed = []
  one.board.onChange((changes) => changed.push(...changes.map(({ after }) => after.text)))
  keys(one.click(at(one, 'e')), '<Enter>!')
  expect(changed).toEqual(['e!'])
})
