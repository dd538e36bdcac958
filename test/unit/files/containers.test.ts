import { expect, test } from 'vitest'
import { writeExcalidraw } from '../../../app/core/files/excalidraw/write'
import { writeMarkdown } from '../../../app/core/files/summary/markdown'
import { mindMapFrom, readOutline } from '../../../app/core/files/import/outline'
import { tableFromCells } from '../../../app/core/files/import/table'
import { UNWATCHED } from '../../../app/core/files/job'
import { named, rowsOf, team } from '../editor/containers'

const LIST = '- Plan\n  - Build\n    - Test\n  - Ship'

function brief() {
  const [one] = team()
  one.board.edit((edit) =>
    edit.add([
      { id: 'c', type: 'column', y: -900, width: 264, text: 'Doing' },
      { type: 'note', frame: 'c', text: 'Price list', tags: ['sales'], person: 'Ada' },
      ...mindMapFrom(readOutline({ text: LIST, html: '', files: [] })).shapes,
    ]),
  )
  one.board.edit((edit) => edit.update(named(one, 'Build').id, { folded: true }))
  return one
}

test('Markdown has a column as a heading, and a mind map as its list, folded or not', async () => {
  const markdown = await writeMarkdown({ title: 'Brief', shapes: brief().shapes }).text()
  expect(markdown).toContain('## Doing\n\n- Price list \\#sales @Ada\n')
  expect(markdown).toContain(LIST)
})

test('Excalidraw gets the topics that show, joined by arrows', async () => {
  const one = brief()
  const file = await writeExcalidraw({ shapes: one.shapes, pictures: new Map() }, UNWATCHED)
  const { elements } = JSON.parse(await file.text())
  const joined = elements
    .filter(({ type }) => type === 'arrow')
    .map(({ startBinding, endBinding }) =>
      [startBinding, endBinding].map(({ elementId }) => one.shape(elementId).text),
    )
  expect(joined).toEqual([['Plan', 'Build'], ['Plan', 'Ship']]) // prettier-ignore
})

test('ragged cells make a whole table, and too many are refused', () => {
  const [one] = team()
  one.board.edit((edit) => edit.add(tableFromCells([['a', 'b', ''], ['c'], ['']]).shapes))
  expect(rowsOf(one)).toEqual(['a b', 'c .'])
  expect(() => tableFromCells(Array(201).fill(Array(100).fill('x')))).toThrow(/20,000 cells/)
})
