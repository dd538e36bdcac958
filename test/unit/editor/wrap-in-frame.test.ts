import { expect, test } from 'vitest'
import { startText } from '../../../app/editor/tools/text'
import { ofType, team } from './containers'

function typedAt(x) {
  const [one] = team()
  one.board.edit((edit) => edit.add([{ type: 'frame', x: 0, y: 0, width: 500, height: 500 }]))
  startText(one.editor, { x, y: 100 })
  for (const letter of 'some words '.repeat(8)) one.type(letter)
  return one
}

test('a text that is typed in a frame wraps at its edge, in the same undo step', () => {
  const one = typedAt(30)
  expect(ofType(one, 'text')).toMatchObject([
    { x: 30, width: 440, wraps: true, text: 'some words '.repeat(8) },
  ])
  expect(ofType(one.press('Escape', 'Mod+Z'), 'text')).toEqual([])
})

test('a text that starts at the very edge of a frame, or outside, stays one line', () => {
  for (const x of [450, 600]) expect(ofType(typedAt(x), 'text')).toMatchObject([{ wraps: false }])
})
