import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import * as Y from 'yjs'
import { Board } from '../../../app/core/board/board'
import { whenAssetsLoaded } from '../../../app/core/board/drawing/pending-assets'
import { faultsOf, labelOf, routeOf } from '../../support/diagram-faults'
import { measure } from '../editor/test-editor'

const box = (id, x, y, more = {}) => ({ id, type: 'rectangle', x, y, width: 120, height: 60, ...more })
const tie = (shape, x, y) => ({ shape, anchor: { x: x ?? 0.5, y: y ?? 0.5 }, exact: x !== undefined })
const tieOf = (end) => (typeof end === 'string' ? tie(end) : end)
const points = [{ x: 0, y: 0 }, { x: 1, y: 1 }] // prettier-ignore
const arrow = (id, start, end, more = {}) => ({
  id,
  type: 'arrow',
  route: 'elbow',
  endHead: 'arrow',
  fontSize: 16,
  points,
  start: tieOf(start),
  end: tieOf(end),
  ...more,
})

function boardOf(...shapes) {
  const board = new Board(new Y.Doc(), { measure })
  board.edit((edit) => edit.add(shapes))
  return Object.assign(board, {
    route: (id) =>
      routeOf(board.get(id))
        .map(({ x, y }) => `${+x.toFixed(1)},${+y.toFixed(1)}`)
        .join(' '),
    put: (id, x, y) => board.edit((edit) => edit.update(id, { x, y })),
  })
}

describe('an elbow arrow', () => {
  test('goes around a shape that comes between its ends, and straightens when that leaves', () => {
    const board = boardOf(box('a', 0, 0), box('b', 500, 0), box('c', 250, 300), arrow('ab', 'a', 'b'))
    expect(board.route('ab')).toBe('126,30 494,30')
    board.put('c', 250, 0)
    expect([faultsOf(board.all()), board.get('ab').course.length]).toEqual([[], 4])
    board.history.undo()
    expect(board.route('ab')).toBe('126,30 494,30')
  })

  test.each([
    [0, 80, '60,66 60,74'],
    [140, 0, '126,30 134,30'],
    [30, 80, '60,66 60,74'],
  ])('runs straight to a shape that is only 20 away, at %i, %i', (x, y, route) => {
    expect(boardOf(box('a', 0, 0), box('b', x, y), arrow('ab', 'a', 'b')).route('ab')).toBe(route)
  })

  test('steps halfway between two ends that were put on edges', () => {
    const board = boardOf(box('a', 0, 0), box('b', 140, 100), arrow('ab', tie('a', 1, 0.5), tie('b', 0, 0.5)))
    expect(board.route('ab')).toBe('120,30 130,30 130,130 140,130')
    board.put('b', 400, 100)
    expect(board.route('ab')).toBe('120,30 260,30 260,130 400,130')
  })

  test('crosses a swimlane that lies between its ends', () => {
    const lane = { id: 'lane', type: 'frame', x: -300, y: 100, width: 900, height: 120 }
    expect(boardOf(lane, box('a', 0, 0), box('b', 0, 260), arrow('ab', 'a', 'b')).route('ab')).toBe(
      '60,66 60,254',
    )
  })

  test('meets a row of a table at the table’s side', () => {
    const cells = ['a0', 'a1', 'a2'].flatMap((row) =>
      ['a0', 'a1'].map((column) => ({
        id: row + column,
        type: 'cell',
        frame: 't',
        slot: [row, column],
        width: 100,
        height: 40,
        fontSize: 16,
      })),
    )
    const board = boardOf(
      { id: 't', type: 'table', x: 0, y: 0 },
      ...cells,
      box('b', 400, 300),
      arrow('row', 'a1a0', 'b'),
    )
    expect(board.route('row')).toBe('206,60 460,60 460,294')
  })
})

describe.each(['straight', 'elbow'])('%s arrows', (route) => {
  test('between the same two shapes fan out, and close up when one goes', () => {
    const board = boardOf(
      box('a', 0, 0),
      box('b', 400, 0),
      arrow('ask', 'a', 'b', { route, text: 'request' }),
      arrow('tell', 'b', 'a', { route, text: 'response' }),
    )
    expect([board.route('ask'), board.route('tell')]).toEqual(['126,15 394,15', '394,45 126,45'])
    expect(faultsOf(board.all())).toEqual([])
    board.edit((edit) => edit.remove(['tell']))
    expect(board.route('ask')).toBe('126,30 394,30')
  })

  test('from edge to edge change sides when their shapes swap', () => {
    const board = boardOf(
      box('a', 0, 0),
      box('b', 400, 0),
      arrow('ab', tie('a', 1, 0.5), tie('b', 0, 0.5), { route }),
    )
    board.put('a', 800, 0)
    expect(board.route('ab')).toBe('800,30 520,30')
  })

  test('back to their own shape make loops outside it', () => {
    const board = boardOf(
      box('a', 0, 0),
      arrow('one', 'a', 'a', { route, text: 'retry' }),
      arrow('two', 'a', 'a', { route }),
    )
    expect([faultsOf(board.all()), board.get('one').course.length]).toEqual([[], 5])
  })
})

test('a label that has no room between two shapes goes beside its line, unless someone has placed it', () => {
  const board = boardOf(box('a', 0, 0), box('b', 0, 110), arrow('ab', 'a', 'b', { text: 'sends' }))
  expect(faultsOf(board.all())).toEqual([])
  board.edit((edit) => edit.update('ab', { labelAt: 0.5 }))
  expect(labelOf(board.get('ab'))).toMatchObject({ x: 40, y: 75 })
})

test('a label steps aside rather than be struck through by an arrow that crosses its own', () => {
  const board = boardOf(
    ...[box('a', 0, 0), box('b', 0, 130), box('c', -400, 62), box('d', 400, 62)],
    ...[arrow('ab', 'a', 'b', { text: 'paid' }), arrow('cd', 'c', 'd')],
  )
  const [{ y, height }, [crossing]] = [labelOf(board.get('ab')), routeOf(board.get('cd'))]
  expect(Math.abs(y + height / 2 - crossing.y)).toBeGreaterThan(height / 2)
  expect(faultsOf(board.all())).toEqual([])
})

test('12 services in three nested frames with 20 labelled arrows need no repair after four of them move', () => {
  const frame = (id, x, y, width, height, parent = null) => ({
    id,
    type: 'frame',
    text: id,
    x,
    y,
    width,
    height,
    frame: parent,
    clips: false,
  })
  const services = 'web mobile cdn gateway auth orders search billing queue users stock ledger'.split(' ')
  const calls = `web cdn assets,web gateway HTTPS,mobile gateway HTTPS,gateway auth verify token,auth gateway claims,
    gateway orders place order,gateway search query,orders billing charge,billing orders receipt,orders queue publish,
    queue search reindex,queue billing refunds,auth users read,orders stock reserve,search stock read,
    billing ledger append,queue queue retry,cdn gateway origin,orders users address,ledger queue settled`
  const board = boardOf(
    frame('Cloud', 240, -100, 1260, 860),
    frame('Cluster', 560, -50, 900, 770, 'Cloud'),
    frame('Data', 1160, 0, 260, 680, 'Cluster'),
    ...[[0, 100], [0, 400], [320, 0], [320, 300], [620, 40], [620, 300], [620, 560], [900, 160], [900, 440], [1230, 60], [1230, 300], [1230, 540]] // prettier-ignore
      .map(([x, y], index) =>
        box(services[index], x, y, { text: services[index], fontSize: 16, height: 70 }),
      ),
    ...calls.split(/,\s*/).map((call) => {
      const [from, to, ...words] = call.split(' ')
      return arrow(`${from}-${to}`, from, to, { text: words.join(' ') })
    }),
  )
  expect([board.size, faultsOf(board.all())]).toEqual([35, []])
  for (const [id, x, y] of [
    ['auth', 900, -10],
    ['orders', 700, 230],
    ['cdn', 330, 560],
    ['queue', 930, 590],
  ]) {
    board.put(id, x, y)
    expect(faultsOf(board.all())).toEqual([])
  }
  const bends = board.all().flatMap(({ course }) => (course ? course.length - 2 : []))
  expect(Math.max(...bends)).toBeLessThanOrEqual(4)
})

test('after any edits, arrows are drawn as a newcomer to the board draws them', () => {
  const [place, name] = [
    fc.integer({ min: 0, max: 40 }).map((step) => step * 17),
    fc.constantFrom(...'abcdef'),
  ]
  const end = fc.oneof(
    name,
    fc.tuple(name, fc.constantFrom(0, 1)).map(([id, x]) => tie(id, x, 0.5)),
  )
  const style = fc.record({
    route: fc.constantFrom('elbow', 'elbow', 'straight'),
    text: fc.constantFrom('', 'calls'),
    labelAt: fc.constantFrom(null, null, 0.3),
  })
  const step = fc.oneof(
    fc.tuple(name, place, place).map(
      ([id, x, y]) =>
        (edit) =>
          edit.update(id, { x, y }),
    ),
    fc.tuple(end, end, style).map(
      ([from, to, more]) =>
        (edit, count) =>
          edit.add([arrow(`n${count}`, from, to, more)]),
    ),
    fc.tuple(fc.nat(20), style).map(
      ([index, more]) =>
        (edit) =>
          edit.update(`n${index}`, more),
    ),
    fc
      .oneof(
        name,
        fc.nat(20).map((index) => `n${index}`),
      )
      .map((id) => (edit) => edit.remove([id])),
  )
  fc.assert(
    fc.property(fc.array(step, { minLength: 30, maxLength: 40 }), (steps) => {
      const board = boardOf(
        ...[...'abcdef'].map((id, index) => box(id, (index % 3) * 220, (index >> 1) * 150)),
      )
      const told = new Map(board.all().map((shape) => [shape.id, shape]))
      board.onChange((changes) => {
        for (const { before, after } of changes) {
          expect(before).toBe(told.get((before ?? after).id))
          if (after) told.set(after.id, after)
          else told.delete(before.id)
        }
      })
      steps.forEach((change, count) => board.edit((edit) => change(edit, count)))
      expect(board.all()).toEqual(new Board(board.doc, { measure }).all())
      expect(board.all().every((shape) => told.get(shape.id) === shape)).toBe(true)
    }),
    { seed: 1, numRuns: 40 },
  )
})

test('hundreds of arrows are tidied in turns, with edits between, and end as if they had come one by one', async () => {
  const boxes = Array.from({ length: 260 }, (_, at) =>
    box(`b${at}`, (at % 20) * 220, Math.floor(at / 20) * 150),
  )
  const arrows = boxes
    .slice(22)
    .map(({ id }, at) => arrow(`n${at}`, `b${at}`, id, { text: at % 3 ? '' : 'calls' }))
  const [atOnce, oneByOne] = [boardOf(...boxes, ...arrows), boardOf(...boxes)]
  for (const one of arrows) oneByOne.edit((edit) => edit.add([one]))
  const drawn = (board) =>
    board.all().flatMap((shape) => (shape.points ? [[routeOf(shape), shape.label]] : []))
  expect(drawn(atOnce)).not.toEqual(drawn(oneByOne))

  for (const board of [atOnce, oneByOne]) board.edit((edit) => edit.remove(['n3', 'n237']))
  for (const board of [atOnce, oneByOne]) board.put('b230', 2250, 1690)
  await whenAssetsLoaded()

  expect(drawn(atOnce)).toEqual(drawn(oneByOne))
})
