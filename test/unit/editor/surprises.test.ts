import { describe, expect, test } from 'vitest'
import { along, path, syncedEditors, TestEditor } from './test-editor'

describe('a frame', () => {
  function framed() {
    const app = new TestEditor()
    const frame = app.draw('F', path('200,200 400,400'))
    return { app: app.press('Escape'), frame }
  }
  const ring = along(40, (share) => [300 + Math.cos(share * 6.2) * 200, 300 + Math.sin(share * 6.2) * 200])

  test.each([
    ['a ring drawn around it', (app) => app.draw('P', ring)],
    ['a line drawn across it', (app) => app.draw('L', path('0,300 600,300'))],
    ['a larger shape moved over it', (app) => app.move(app.box(600, 100, 400, 400), [-500, 0])],
  ])('does not swallow %s', (_, act) => {
    const { app } = framed()
    act(app)
    expect([app.shapes.length, app.last.frame, app.last.clip]).toEqual([2, null, null])
  })

  test('keeps content that has outgrown it', () => {
    const { app, frame } = framed()
    const wide = app.box(150, 250, 300, 60, { frame })
    expect(app.select(wide).press('ArrowDown').shape(wide).frame).toBe(frame)
  })
})

test('a shape that is moved with its arrow stays joined to the shape at the far end', () => {
  const app = new TestEditor()
  const [from, to] = [app.box(0, 0), app.box(400, 0)]
  const arrow = app.draw('A', path('50,30 450,30'))
  expect(app.press('Escape').drag(path('-30,-30 130,90')).selected).toEqual([from, arrow].sort())
  expect(app.move(from, [0, 200]).shape(arrow)).toMatchObject({ start: { shape: from }, end: { shape: to } })
})

describe('a line of several clicks', () => {
  const begin = (app) => app.press('A').click([0, 0]).click([100, 100]).click([200, 0])

  test.each([false, true])('is finished by Enter, which does no more (tool kept: %s)', (keepTool) => {
    const app = new TestEditor()
    app.editor.preferences.setKey('keepTool', keepTool)
    begin(app).press('Enter')
    expect([app.shapes.length, app.editor.text.current.get()]).toEqual([1, null])
  })

  test('is kept when another tool is chosen, and so is the choice', () => {
    const app = begin(new TestEditor()).press('R')
    expect([app.shapes.length, app.editor.tool.get(), app.selected]).toEqual([1, 'rectangle', []])
  })
})

test('the pointer’s place, where a paste lands, follows the board as it scrolls', () => {
  const { pointers } = new TestEditor().pointer('move', [50, 50]).editor
  pointers.wheel({ screen: { x: 150, y: 150 }, delta: { x: 0, y: 2000 }, zooms: false })
  expect(pointers.position.get()).toEqual({ x: 50, y: 2050 })
})

test('a pen that only hovers already keeps a palm from drawing', () => {
  const app = new TestEditor().press('P').pointer('move', [0, 0], { device: 'pen' })
  expect(app.drag(path('300,300 310,320'), { device: 'touch', id: 7 }).shapes).toEqual([])
})

test('a finger moves a small selected shape, though its corners are within reach', () => {
  const app = new TestEditor()
  const box = app.box(0, 0, 16, 16)
  app.select(box).drag(path('10,10 110,110'), { device: 'touch' })
  expect(app.shape(box)).toMatchObject({ x: 100, y: 100, width: 16 })
})

test.each([
  ['selecting all from within a group', (app) => app.doubleClick([50, 30]).press('Mod+A')],
  [
    'picking one part of a group',
    (app) => app.click([50, 30], { mod: true }).click([450, 30], { shift: true }),
  ],
])('grouping after %s makes one whole group', (_, pick) => {
  const app = new TestEditor()
  const [a, b] = [0, 200, 400].map((x) => app.box(x, 0))
  pick(app.select(a, b).press('Mod+G', 'Escape')).press('Mod+G')
  expect([50, 250, 450].map((x) => app.press('Escape').click([x, 30]).selected.length)).toEqual([3, 3, 3])
})

describe('between a press and its release, a colleague', () => {
  function pair() {
    const [mine, theirs] = syncedEditors(2)
    const box = mine.box(0, 0)
    return { mine, theirs: theirs.select(box), box }
  }

  test('deletes the shape, and nothing is selected', () => {
    const { mine, theirs } = pair()
    mine.pointer('down', [50, 30])
    theirs.press('Delete')
    expect(mine.pointer('up', [50, 30]).selected).toEqual([])
  })

  test('restyles the shape, and a Shift-click still lets go of it', () => {
    const { mine, theirs, box } = pair()
    mine.select(box).pointer('down', [50, 30], { shift: true })
    theirs.style({ fill: 'green' })
    expect(mine.pointer('up', [50, 30], { shift: true }).selected).toEqual([])
  })

  test('locks the shape, and it stays put', () => {
    const { mine, theirs, box } = pair()
    mine.trace(path('50,30 200,200'))
    theirs.press('Mod+Shift+L')
    expect(mine.pointer('up', [200, 200]).shape(box).x).toBe(0)
  })
})

test('an arrow that leads out of a frame is not clipped by it', () => {
  const app = new TestEditor()
  const [from, to] = [app.box(20, 100), app.box(600, 100)]
  app.draw('F', path('0,0 500,300'))
  const arrow = app.draw('A', path('70,130 650,130'))
  expect(app.shape(arrow)).toMatchObject({ start: { shape: from }, end: { shape: to }, clip: null })
})

test('an arrow is not clipped once one of its shapes is taken out of the frame', () => {
  const app = new TestEditor()
  app.box(20, 100)
  const to = app.box(300, 100)
  app.draw('F', path('0,0 500,300'))
  const arrow = app.draw('A', path('70,130 350,130'))
  expect(app.press('Escape').move(to, [400, 0]).shape(arrow)).toMatchObject({
    end: { shape: to },
    clip: null,
  })
})

test('typing ends when a search or a list selects another shape', () => {
  const app = new TestEditor()
  const other = app.box(500, 0)
  app.draw('N', [[0, 0]])
  app.type('Idea').editor.selection.setIds([other])
  expect([app.editor.text.current.get(), app.last.text]).toEqual([null, 'Idea'])
})

test('a shape that scrolls away from the pointer loses its outline', () => {
  const app = new TestEditor()
  app.box(0, 0)
  const { pointers, overlay } = app.press('Escape').pointer('move', [0, 20]).editor
  expect(overlay.get().outlined).toHaveLength(1)
  pointers.wheel({ screen: { x: 100, y: 120 }, delta: { x: 0, y: 300 }, zooms: false })
  expect(overlay.get().outlined).toEqual([])
})
