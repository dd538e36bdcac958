import fc from 'fast-check'
import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { restoreShapes } from '../../../app/core/board/recovery'
import { Board } from '../../../app/core/board/board'
import { copiesOf } from '../../../app/core/board/copies'
import { isOrderKey, orderKeys } from '../../../app/core/board/document/order'
import { recordOf } from '../../../app/core/board/document/record'
import { figuresOf } from '../../../app/core/board/drawing/appearance'
import { whenAssetsLoaded } from '../../../app/core/board/drawing/pending-assets'
import { roughGenerator } from '../../../app/core/board/drawing/rough-generator'
import { flatten } from '../../../app/core/board/geometry/path'
import { packInk, unpackInk } from '../../../app/core/board/ink'
import { linkFromTyping, safeLink } from '../../../app/core/board/link'
import { colorPaintedAs, paintOf } from '../../../app/core/board/palette'
import { breakText } from '../../../app/core/board/text/text-block'
import { measure } from '../editor/test-editor'

const box = { type: 'rectangle', x: 1, y: 2, width: 30, height: 40 }
const paint = (shape) => figuresOf(shape, { theme: 'dark', scale: 1 }).map(({ trace }) => flatten(trace))

function boardWith(records) {
  const doc = new Y.Doc()
  for (const [id, record] of Object.entries(records)) doc.getMap('shapes').set(id, record)
  return new Board(doc, { measure })
}

test('a malformed shape is skipped and kept, and a malformed style gets its default', () => {
  const board = boardWith({
    a: 7,
    b: { ...box, x: NaN },
    c: { ...box, type: 'pen' },
    d: { ...box, stroke: 'url(x)', link: 'javascript:1' },
  })
  board.doc.getMap('place').set('d', { x: 'far' })
  board.edit((edit) => edit.update('d', { fill: 'red' }))
  expect(board.all()).toMatchObject([{ id: 'd', x: 1, stroke: 'black', link: null, fill: 'red' }])
  expect(board.doc.getMap('shapes').size).toBe(4)
})

test('a kind from a later version is a placeholder that can be moved and copied without loss', () => {
  const board = boardWith({ a: { ...box, type: 'chart', rows: [[1]] } })
  board.edit((edit) => edit.update('a', { x: 50 }))
  board.edit((edit) => edit.add(copiesOf(board.all())))
  expect(board.all().map(recordOf)).toMatchObject(Array(2).fill({ type: 'chart', x: 50, rows: [[1]] }))
  expect(paint(board.get('a'))).toHaveLength(1)
})

test('whatever a record holds, reading and drawing it neither throws nor writes', async () => {
  roughGenerator()
  await whenAssetsLoaded()
  const number = fc.oneof(fc.double(), fc.integer({ min: -300, max: 300 }), fc.constantFrom(0, 1e8, 1e-9))
  const size = fc.oneof(fc.nat(300), fc.constantFrom(0, 2e8, 1e-9))
  const point = fc.record({ x: size, y: size })
  const binding = fc.record({
    shape: fc.constantFrom('a', 'b'),
    anchor: fc.record({ x: fc.nat(2), y: fc.nat(2) }),
    exact: fc.boolean(),
  })
  const fields = {
    type: fc.constantFrom(
      'pen',
      'highlighter',
      'arrow',
      'line',
      'note',
      'text',
      'ellipse',
      'triangle',
      'frame',
      'image',
      'later',
    ),
    width: size,
    height: size,
    points: fc.array(point, { maxLength: 5 }),
    ink: fc.uint8Array(),
    text: fc.string({ unit: 'grapheme' }),
    strokeWidth: number,
    fontSize: number,
    roughness: fc.nat(3),
    fill: fc.constant('red'),
    fillStyle: fc.constantFrom('hachure', 'zigzag', 'cross-hatch'),
    dash: fc.constant('dotted'),
    route: fc.constantFrom('elbow', 'curved'),
    start: binding,
    end: binding,
    frame: fc.constantFrom('a', 'b'),
    groups: fc.jsonValue(),
    order: fc.string(),
  }
  const record = fc.record(fields, { requiredKeys: ['type'], noNullPrototype: true })
  fc.assert(
    fc.property(record, record, (a, b) => {
      const board = boardWith({ a, b })
      const before = Y.encodeStateVector(board.doc)
      for (const shape of board.all())
        expect([shape.minX + shape.maxY, paint(shape)]).toEqual([
          expect.toSatisfy(Number.isFinite),
          expect.any(Array),
        ])
      expect(Y.encodeStateVector(board.doc)).toEqual(before)
      expect(board.edit((edit) => edit.add([box]))).toHaveLength(1)
    }),
    { seed: 1, numRuns: 400 },
  )
})

test('every key that passes for an order can be counted on from', () => {
  const key = fc.string({ unit: fc.constantFrom(...'0azZBy9V'), maxLength: 5 }).filter(isOrderKey)
  fc.assert(
    fc.property(key, (order) =>
      [...orderKeys(null, order, 1), order, ...orderKeys(order, order, 2)].every(
        (next, index, all) => isOrderKey(next) && (index === 0 || all[index - 1] < next),
      ),
    ),
    { seed: 1 },
  )
})

test('ink comes back within a sixteenth of a pixel, in about three bytes a sample', () => {
  const samples = Array.from({ length: 200 }, (_, step) => ({
    x: step * 1.37,
    y: Math.sin(step / 9) * 40,
    pressure: 0.4,
  }))
  const packed = packInk(samples)
  unpackInk(packed).forEach(({ x, y }, index) => {
    expect(
      Math.max(Math.abs(x + packed.x - samples[index].x), Math.abs(y + packed.y - samples[index].y)),
    ).toBeLessThanOrEqual(1 / 16)
  })
  expect(packed.ink.length).toBeLessThan(620)
})

test('restoring another board is one change that undo takes back', async () => {
  const [now, then] = [boardWith({ a: box, added: box }), boardWith({ a: { ...box, x: 9 }, gone: box })]
  then.edit((edit) => edit.update('gone', { text: 'back again' }))
  const before = now.all()
  await restoreShapes(now, then.all(), async () => {})
  expect(now.all()).toEqual(then.all())
  now.history.undo()
  expect(now.all()).toEqual(before)
})

test('a label widens within its outline rather than cut a word', () => {
  const linesIn = (type, text) =>
    boardWith({ a: { type, width: 200, height: 130, fontSize: 20, text } })
      .get('a')
      .label.lines.map((line) => line.text)
  expect(linesIn('ellipse', 'Photosynthesis now')).toEqual(['Photosynthesis', 'now'])
  expect(linesIn('ellipse', 'x'.repeat(20))).toEqual(['x'.repeat(20)])
  expect(linesIn('rectangle', 'x'.repeat(70))).toEqual(['x'.repeat(70)])
  // Longer than any word.
  expect(linesIn('rectangle', 'x'.repeat(90))).toEqual(['x'.repeat(48), 'x'.repeat(42)])
})

test('a deleted picture is in use for as long as undo could bring it back', () => {
  const board = boardWith({ a: { ...box, type: 'image', image: { blob: 'hash', width: 1, height: 1 } } })
  board.edit((edit) => edit.remove(['a']))
  expect([...board.picturesInUse()]).toEqual(['hash'])
})

test.each([
  ['a well-known word', ['a well-', 'known', 'word']],
  ['Donaudampfschiff', ['Donaudam', 'pfschiff']],
  ['日本語の文章です。次の文', ['日本語の文章で', 'す。次の文']],
  ['abcdef👩‍👩‍👧', ['abcdef', '👩‍👩‍👧']],
])('%s wraps as %j', (text, lines) => {
  const style = { font: 'sans', fontSize: 2, lineHeight: 1, align: 'start' }
  expect(breakText(text, style, 8, measure).lines.map((line) => line.text)).toEqual(lines)
})

test('a link is http, https or mailto, however it is typed', () => {
  const typed = [
    'example.org:8080/a',
    'me@example.org',
    ' HTTP://Example.org ',
    'javascript:alert(1)',
    'data:text/html,x',
    'java\nscript:1',
  ]
  expect(typed.map(linkFromTyping)).toEqual([
    'https://example.org:8080/a',
    'mailto:me@example.org',
    'http://example.org/',
    null,
    null,
    null,
  ])
  expect(safeLink('file:///etc')).toBeNull()
})

test('a colour picked in the dark theme is painted as it was picked, but for rounding', () => {
  const painted = Buffer.from(
    paintOf(colorPaintedAs('#f04080', 'ink', 'dark'), 'ink', 'dark').slice(1),
    'hex',
  )
  expect([...painted].map((channel, index) => Math.abs(channel - [0xf0, 0x40, 0x80][index]) <= 1)).toEqual([
    true,
    true,
    true,
  ])
})

test('an edit that changes nothing is no step: redo survives it, and discarding it takes nothing else', () => {
  const board = boardWith({ a: box })
  board.edit((edit) => edit.update('a', { x: 5 }))
  board.edit((edit) => edit.update('a', { x: 9 }))
  board.history.undo()
  board.edit((edit) => edit.update('a', { x: 5 }), 'nothing')
  board.history.discard('nothing')
  expect([board.get('a').x, board.history.canRedo]).toEqual([5, true])
})
