import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { agendaOf } from '../../../app/core/agenda/steps'
import { readShapes } from '../../../app/editor/actions/copied-shapes'
import { writeShapes } from '../../../app/editor/actions/write-shapes'
import { cellsFor, isFree } from '../../../app/workshop/notes/cells'
import english from '../../../app/workshop/templates/words/en.json'
import { TestEditor } from '../editor/test-editor'
import { addTemplate, templates } from './templates'

const outline = (words) => JSON.stringify(words, (_, value) => (typeof value === 'string' ? !!value : value))

test.each(readdirSync('app/core/language/catalogues'))('%s has all the words of the templates', (name) => {
  expect(outline(JSON.parse(readFileSync(`app/workshop/templates/words/${name}`, 'utf8')))).toBe(
    outline(english),
  )
})

test('a saved template brings its agenda, after the board’s own and on its own frames', () => {
  const { editor, board } = new TestEditor()
  addTemplate(editor, templates()[0])
  addTemplate(editor, { shapes: readShapes(writeShapes(board.all())) })
  const steps = agendaOf(board)
  const kinds = ['writing', undefined, 'dots', undefined]
  expect(steps.map(({ activity }) => activity?.kind)).toEqual([...kinds, ...kinds])
  expect(board.get(steps[4].frame).minX).toBeGreaterThan(board.get(steps[3].frame).maxX)
})

test('an area takes nine notes under its prompt', () => {
  const { editor, board } = new TestEditor()
  addTemplate(editor, templates()[0])
  const area = board.frames().find(({ text }) => text === 'What went well')
  const cells = cellsFor(board, area, null).filter(({ y }) => y + 200 <= area.y + area.height)
  expect(cells.filter((cell) => isFree(board, cell, area))).toHaveLength(9)
})
