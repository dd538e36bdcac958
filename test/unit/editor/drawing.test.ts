import { describe, expect, test } from 'vitest'
import * as Y from 'yjs'
import { unpackInk } from '../../../app/core/board/ink'
import { placeLine, pointsOf } from '../../../app/core/board/placement'
import { along, path, TestEditor } from './test-editor'

const wave = along(30, (share) => [share * 200, Math.sin(share * 9) * 30])

describe('the pen', () => {
  test('stores a stroke once, when it ends, and stays chosen', () => {
    const app = new TestEditor()
    let updates = 0
    app.doc.on('update', () => updates++)
    app.press('P').trace(wave)
    expect([updates, app.editor.activity.get().gesture.kind]).toEqual([0, 'ink'])
    app.pointer('up', wave.at(-1))
    expect([updates, app.editor.tool.get(), app.editor.activity.get().gesture]).toEqual([1, 'pen', null])
    expect(app.last).toMatchObject({ type: 'pen', x: 0, width: 200 })
  })

  test('keeps 50 quick short strokes and dots apart', () => {
    const app = new TestEditor().press('P')
    for (let stroke = 0; stroke < 50; stroke++)
      app.drag(path(stroke % 2 ? '5,5' : '5,5 7,6'), { device: 'pen', id: stroke })
    expect(app.shapes).toHaveLength(50)
  })

  test('follows pressure, and uses every coalesced sample', () => {
    const app = new TestEditor().press('P').pointer('down', [0, 0], { device: 'pen', pressure: 0.1 })
    const coalesced = along(19, (share) => ({
      screen: { x: 110 + share * 190, y: 100 },
      pressure: 1,
      time: share,
    }))
    app.pointer('move', [200, 0], { device: 'pen', coalesced }).pointer('up', [200, 0], { device: 'pen' })
    const samples = unpackInk(app.last)
    expect([samples.length, samples[0].pressure.toFixed(1), samples.at(-1).pressure.toFixed(1)]).toEqual([
      21,
      '0.1',
      '1.0',
    ])
  })

  test.each([
    ['the tab is hidden', (app) => app.editor.pointers.interrupt(), 1],
    ['the browser takes the pointer', (app) => app.editor.pointers.lift(1), 1],
    ['another tool is chosen', (app) => app.press('R'), 1],
    ['Escape is pressed', (app) => app.press('Escape'), 0],
  ])('when %s mid-stroke', (_, cutShort, kept) => {
    const app = new TestEditor().press('P').trace(wave)
    cutShort(app)
    expect([app.shapes.length, app.editor.overlay.get().ink]).toEqual([kept, null])
  })

  const wobble = (share) => Math.sin(share * 40) * 2
  const corners = path('0,0 200,3 203,120 -2,118 1,6')
  test.each([
    ['line', along(30, (share) => [share * 300, share * 80 + wobble(share)])],
    [
      'ellipse',
      along(50, (share) => [Math.cos(share * 6.2) * 120 + wobble(share), Math.sin(share * 6.2) * 70]),
    ],
    [
      'rectangle',
      corners
        .slice(1)
        .flatMap(([x, y], side) =>
          along(12, (share) => [
            corners[side][0] * (1 - share) + x * share,
            corners[side][1] * (1 - share) + y * share,
          ]),
        ),
    ],
    ['pen', wave],
    ['pen', along(20, (share) => [Math.cos(share * 6.2) * 10, Math.sin(share * 6.2) * 10])],
  ])('held still at the end makes a %s', (type, points) => {
    const app = new TestEditor().press('P').trace(points)
    app.clock.advance(800)
    app.pointer('up', points.at(-1))
    expect(app.shapes).toMatchObject([{ type, angle: 0 }])
  })
})

describe('touch', () => {
  const finger = (id) => ({ device: 'touch', id })

  test('two fingers pan and zoom, and leave no mark', () => {
    const app = new TestEditor()
      .press('P')
      .trace(path('100,100 90,100'), finger(1))
      .pointer('down', [190, 100], finger(2))
    app.pointer('move', [290, 100], finger(2))
    expect(app.editor.view.zoom).toBeCloseTo(2)
    app
      .pointer('up', [0, 0], finger(2))
      .pointer('move', [50, 50], finger(1))
      .pointer('up', [50, 50], finger(1))
    expect(app.shapes).toEqual([])
  })

  test('a palm leaves no mark once a pen is seen, even one that landed first', () => {
    const app = new TestEditor().press('P').trace(path('300,300 310,320'), finger(7))
    app
      .drag(wave, { device: 'pen' })
      .pointer('up', [310, 320], finger(7))
      .drag(path('300,300 350,350'), finger(8))
    expect(app.shapes).toMatchObject([{ x: 0 }])
  })

  test('a long press opens the menu for what is under it, and draws nothing', () => {
    const app = new TestEditor()
    const box = app.box(0, 0)
    app.press('P').pointer('down', [50, 30], finger(1)).clock.advance(600)
    app.pointer('up', [50, 30], finger(1))
    expect([app.heard.menu, app.selected, app.shapes.length]).toEqual([[{ x: 150, y: 130 }], [box], 1])
  })
})

describe('the eraser', () => {
  test('removes what a quick sweep crosses, in one undo step, and spares what is locked', () => {
    const app = new TestEditor()
    app.draw('P', path('50,-50 50,50'))
    app.draw('L', path('150,-50 150,50'))
    const locked = app.box(200, -20, 50, 50, { locked: true })
    app.press('E').drag(path('0,0 400,0'))
    expect(app.shapes.map(({ id }) => id)).toEqual([locked])
    expect(app.press('Mod+Z').shapes).toHaveLength(3)
  })

  test('can cut a stroke in two', () => {
    const app = new TestEditor()
    app.draw('P', path('0,0 200,0'))
    app.press('E', 'Shift+E').drag(path('100,-40 100,40'))
    const [left, right] = app.shapes.toSorted((a, b) => a.x - b.x)
    expect([app.shapes.length, left.x, right.x + right.width]).toEqual([2, 0, 200])
    expect(right.x - left.width).toBeGreaterThan(16)
  })

  test('is the back end of a pen', () => {
    const app = new TestEditor()
    app.draw('P', wave)
    app.drag(path('100,-60 100,60'), { device: 'pen', button: 'eraser' })
    expect([app.shapes, app.editor.tool.get()]).toEqual([[], 'pen'])
  })
})

describe('shapes', () => {
  test.each([
    ['R', {}, { type: 'rectangle', x: 20, y: 10, width: 80, height: 40 }],
    ['O', { shift: true }, { type: 'ellipse', x: 20, y: -30, width: 80, height: 80 }],
    ['D', { alt: true }, { type: 'diamond', x: 20, y: 10, width: 160, height: 80 }],
    ['Y', {}, { type: 'triangle' }],
  ])('%s with %j drags out a shape, which is then selected', (key, modifiers, expected) => {
    const app = new TestEditor()
    const id = app.draw(key, path('100,50 20,10'), modifiers)
    expect([app.shape(id), app.selected, app.editor.tool.get()]).toMatchObject([expected, [id], 'select'])
  })

  test('a line is clicked out point by point, and its points can be moved, added and removed', () => {
    const app = new TestEditor().press('L').click([0, 0]).click([100, 100]).click([200, 0]).press('Enter')
    app.drag(path('100,100 100,160')).drag(path('150,80 190,120'))
    expect(pointsOf(app.last).map(({ x, y }) => [x, y])).toEqual(path('0,0 100,160 190,120 200,0'))
    expect(app.doubleClick([100, 160]).last.points).toHaveLength(3)
  })

  test('a frame takes in what it surrounds, carries it, clips it if asked and lets it go', () => {
    const app = new TestEditor()
    const [inside, outside] = [app.box(50, 50), app.box(500, 50)]
    const frame = app.draw('F', path('0,0 300,200'))
    app.press('Escape').drag(path('150,0 150,300'))
    expect([app.shape(inside), app.shape(outside)]).toMatchObject([
      { y: 350, frame, clip: null },
      { y: 50, frame: null },
    ])
    expect(app.press('Escape').move(inside, [180, 0]).shape(inside)).toMatchObject({ frame, clip: null })
    expect(app.select(frame).run('arrange.clip').shape(inside).clip).toEqual({
      minX: 0,
      minY: 300,
      maxX: 300,
      maxY: 500,
    })
    expect(app.move(inside, [300, 0]).shape(inside)).toMatchObject({ frame: null, clip: null })
  })
})

describe('arrows', () => {
  function joined(route = 'straight') {
    const app = new TestEditor()
    const [from, to] = [app.box(0, 0), app.box(400, 0)]
    const arrow = app.press('A').style({ route }).draw('A', path('40,25 460,35'))
    return {
      app,
      from,
      to,
      arrow,
      ends: () => [pointsOf(app.shape(arrow))[0], pointsOf(app.shape(arrow)).at(-1)],
    }
  }

  test('stop at the outlines of the shapes that they join, and follow them', () => {
    const { app, to, ends } = joined()
    expect(ends()).toEqual([
      { x: 106, y: 30 },
      { x: 394, y: 30 },
    ])
    app.press('Escape').move(to, [-400, 300])
    expect(ends()).toEqual([
      { x: 50, y: 66 },
      { x: 50, y: 294 },
    ])
  })

  test('stay where they were when a shape is deleted, and bind again on undo', () => {
    const { app, to, arrow, ends } = joined()
    app.press('Escape').move(to, [200, 0]).press('Delete')
    expect([app.shape(arrow).end, ends()[1]]).toEqual([null, { x: 594, y: 30 }])
    expect(app.press('Mod+Z').shape(arrow).end.shape).toBe(to)
  })

  test('let go when dragged away', () => {
    const { app, arrow } = joined()
    expect(app.drag(path('180,30 180,230')).shape(arrow)).toMatchObject({ start: null, end: null, y: 230 })
  })

  test.each(path('400,250 -300,200 0,300 130,-200 -250,0'))(
    'as elbows to a shape at %i, %i are upright and cross neither',
    (x, y) => {
      const { app, from, to, arrow } = joined('elbow')
      app.board.edit((edit) => edit.update(to, { x, y }))
      const course = pointsOf({ ...app.shape(arrow), points: app.shape(arrow).course })
      course.slice(1).forEach((point, index) => {
        const before = course[index]
        expect(Math.min(Math.abs(point.x - before.x), Math.abs(point.y - before.y))).toBeCloseTo(0)
        const [midX, midY] = [(point.x + before.x) / 2, (point.y + before.y) / 2]
        for (const box of [app.shape(from), app.shape(to)]) {
          expect(midX > box.x && midX < box.x + box.width && midY > box.y && midY < box.y + box.height).toBe(
            false,
          )
        }
      })
    },
  )

  test('drawn with Shift attach and keep their angle', () => {
    const app = new TestEditor()
    const [from, to] = [app.box(0, 0), app.box(400, 10)]
    const arrow = app.shape(app.draw('A', path('40,25 460,35'), { shift: true }))
    expect(arrow).toMatchObject({ start: { shape: from }, end: { shape: to } })
    expect(pointsOf(arrow).map(({ x, y }) => [Math.round(x), Math.round(y)])).toEqual(path('100,25 400,25'))
  })

  test('attach to a line and to the edge of a frame, and follow them', () => {
    const app = new TestEditor()
    const [line, frame] = [app.draw('L', path('0,0 0,400')), app.draw('F', path('300,0 600,400'))]
    const arrow = app.draw('A', path('2,100 301,100'))
    app.board.edit((edit) => [edit.update(line, { x: 50 }), edit.update(frame, { y: 40 })])
    expect(pointsOf(app.shape(arrow))).toEqual([
      { x: 50, y: 100 },
      { x: 300, y: 140 },
    ])
  })

  test.each([true, false])(
    'stay tied as their label is dragged along them, when selected is %s',
    (isSelected) => {
      const { app, from, to, arrow } = joined()
      app.board.edit((edit) => edit.update(arrow, { text: 'calls' }))
      if (!isSelected) app.press('Escape')
      app.drag(path('250,30 178,70'))
      expect(app.shape(arrow)).toMatchObject({
        start: { shape: from },
        end: { shape: to },
        labelAt: 0.25,
        y: 30,
      })
      expect(app.press('Mod+Z').shape(arrow).labelAt).toBe(null)
    },
  )

  test('keep a segment where it was dragged, and meet their shapes squarely as those move', () => {
    const { app, to, arrow } = joined('elbow')
    const put = (x, y) => app.board.edit((edit) => edit.update(to, { x, y }))
    const course = () =>
      pointsOf({ ...app.shape(arrow), points: app.shape(arrow).course }).map(({ x, y }) => [x, y])
    put(400, 200)
    app.board.edit((edit) =>
      edit.update(arrow, placeLine(path('106,30 250,30 250,230 394,230').map(([x, y]) => ({ x, y })))),
    )
    app.select(arrow).drag(path('250,130 320,130'))
    put(600, 400)
    expect(course()).toEqual(path('106,30 320,30 320,430 594,430'))
    put(280, 400)
    expect(course()).toEqual(path('106,30 320,30 320,394 320,394'))
  })

  test('that are elbows go around shapes while their own is still being dragged', () => {
    const { app, arrow } = joined('elbow')
    app.box(200, -20, 100, 120)
    app.press('Escape').trace(path('450,30 550,30'))
    const [draft] = app.editor.toolOverlay.get().drafts
    app.pointer('up', [550, 30])
    expect([draft.course.length, draft.course]).toEqual([4, app.shape(arrow).course])
  })

  test('that are elbows all stay on a dragged shape, though they take turns to be routed', () => {
    const app = new TestEditor()
    const hub = app.box(0, 0)
    const tie = (shape) => ({ shape, anchor: { x: 0.5, y: 0.5 }, exact: false })
    const ends = Array.from({ length: 20 }, (_, index) => app.box(index * 150 - 1500, index % 2 ? 500 : -500))
    const line = {
      type: 'arrow',
      route: 'elbow',
      points: [
        { x: 0, y: 0 },
        { x: 1, y: 1 },
      ],
      start: tie(hub),
    }
    app.board.edit((edit) => edit.add(ends.map((end) => ({ ...line, end: tie(end) }))))
    app.trace(path('50,30 90,60 150,130'), { mod: true })
    const starts = app.editor.toolOverlay
      .get()
      .drafts.map((draft) => pointsOf({ ...draft, points: draft.course })[0])
    const gaps = starts.map(({ x, y }) =>
      Math.round(Math.max(Math.abs(x - 150) - 50, Math.abs(y - 130) - 30)),
    )
    expect(gaps).toEqual(Array(20).fill(6))
  })

  test('that are curved keep their form as their shapes move', () => {
    const { app, from, to, arrow } = joined('curved')
    const { height } = app.shape(arrow)
    app.board.edit((edit) => [from, to].forEach((id) => edit.update(id, { y: 500 })))
    expect(Math.abs(app.shape(arrow).height - height)).toBeLessThan(height / 2)
  })

  test('are one keystroke away, with the next shape ready to type in', () => {
    const app = new TestEditor()
    const first = app.box(0, 0)
    app.select(first).press('Mod+ArrowRight').type('next')
    expect(app.shapes).toMatchObject([
      {},
      { x: 200, y: 0, fill: 'blue', text: 'next' },
      { type: 'arrow', start: { shape: first } },
    ])
  })
})

describe('text', () => {
  test('left empty leaves nothing on the board or in undo', () => {
    const app = new TestEditor().press('T').click([0, 0]).press('Escape')
    expect([Y.encodeStateVector(app.doc).length, app.board.history.canUndo]).toEqual([1, false])
  })

  test('grows as it is typed, and undoes in bursts', () => {
    const app = new TestEditor().doubleClick([0, 0]).type('hello')
    app.clock.advance(2000)
    expect(app.type('\nwide world').last).toMatchObject({ type: 'text', x: 0, width: 100, height: 50 })
    expect(app.press('Mod+Z').last).toMatchObject({ text: 'hello', width: 50 })
    expect([app.press('Mod+Z').shapes, app.editor.text.current.get()]).toEqual([[], null])
  })

  test('that is long opens at the spot that was clicked, and never inside a letter', () => {
    const app = new TestEditor()
    const text = 'ab👩‍💻cdef\n'.repeat(60)
    app.board.edit((edit) => edit.add([{ type: 'text', x: 0, y: 0, text }]))
    const caretAt = (x) =>
      app.press('Escape', 'Escape').doubleClick([app.last.x + x, 4 * 25 + 12]).editor.text.firstCaret
    expect([13, 35, 63].map(caretAt)).toEqual([1, 2, 8].map((at) => ({ start: 48 + at, end: 48 + at })))
  })

  test('in a shape wraps and grows the shape', () => {
    const app = new TestEditor()
    const box = app.box(0, 0)
    app.doubleClick([50, 30]).type('one two three four five six')
    expect(app.shape(box).label.lines.map(({ text }) => text)).toEqual([
      'one two',
      'three',
      'four five',
      'six',
    ])
    expect(app.shape(box)).toMatchObject({ y: 0, width: 100, height: 110 })
  })

  test('in a note shrinks to fit before the note grows, above its author’s name', () => {
    const app = new TestEditor()
    const [short, longer, longest] = [1, 20, 80].map((words, index) =>
      app.shape(app.note([index * 300, 0], 'word '.repeat(words))),
    )
    expect([short.label.fontSize, short.caption.lines[0].text]).toEqual([24, 'Tester'])
    expect([longer.label.fontSize < 24, longer.height, longest.height > 200]).toEqual([true, 200, true])
  })
})

test('a viewer can look, select and copy, and no input changes its document', () => {
  const author = new TestEditor()
  const box = author.box(0, 0)
  const viewer = new TestEditor(author.doc, true)
  const before = Y.encodeStateAsUpdate(author.doc)
  expect(viewer.click([50, 30]).selected).toEqual([box])
  viewer.press('P').drag(wave).press('V').click([50, 30]).move(box, [90, 0]).doubleClick([50, 30])
  viewer
    .press('Mod+A', 'Delete', 'ArrowLeft', 'Mod+D', 'Enter', 'Mod+Z')
    .style({ fill: 'red' })
    .run('edit.copy')
  viewer.drag(path('0,30 100,30'), { device: 'pen', button: 'eraser' })
  expect([Y.encodeStateAsUpdate(author.doc), viewer.heard.copy.length]).toEqual([before, 1])
})
