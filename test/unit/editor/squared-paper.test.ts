import { expect, test } from 'vitest'
import { pointsOf } from '../../../app/core/board/placement'
import { path, TestEditor } from './test-editor'

function onPaper(paper) {
  const person = new TestEditor()
  const sheet = person.box(5, 7, 400, 320, { type: 'frame', paper, locked: true })
  return Object.assign(person, { sheet })
}
const tagOf = ({ editor }) => editor.toolOverlay.get().drafts[1]?.text

test.each(['squared', 'dotted', 'axes'])(
  'a line snaps to the corners of %s paper, and is measured in squares',
  (paper) => {
    const person = onPaper(paper)
    person.press('L').trace(path('50,200 120,150 199,92'))
    expect(tagOf(person)).toBe('5 · 36.9°')
    person.pointer('up', [199, 92])
    expect([person.shapes.length, pointsOf(person.last)]).toEqual([
      2,
      [
        { x: 45, y: 207 },
        { x: 205, y: 87 },
      ],
    ])

    person.trace(path('205,87 100,250 48,290'))
    expect(tagOf(person)).toBe('2 · 270°')
    person.pointer('up', [48, 290])
    expect(pointsOf(person.last)[1]).toEqual({ x: 45, y: 287 })
  },
)

test('Ctrl places a point freely, and lined paper pulls nothing', () => {
  for (const [paper, options] of [
    ['squared', { mod: true }],
    ['lined', {}],
  ]) {
    const person = onPaper(paper)
    person.press('L').drag(path('50,200 120,150 190,92'), options)
    expect(pointsOf(person.last)).toEqual([
      { x: 50, y: 200 },
      { x: 190, y: 92 },
    ])
  }
})

test('off the paper a line is measured in board units, and an arrow not at all', () => {
  const tags = ['L', 'A'].map((key) => {
    const person = new TestEditor()
    person.press(key).trace(path('100,100 150,100 220,100'))
    return tagOf(person)
  })
  expect(tags).toEqual(['120 · 0°', undefined])
})

test('axes are numbered in squares from the middle, rightwards and upwards', () => {
  const person = onPaper('axes')
  const numbers = person.shape(person.sheet).caption.lines.map(({ text }) => text)
  expect(numbers.join(' ')).toBe('-4 -3 -2 -1 0 1 2 3 4 3 2 1 -1 -2 -3')
})
