import { describe, expect, test } from 'vitest'
import { pasteShapes, pasteText } from '../../../app/editor/actions/clipboard'
import { shortcutsFor } from '../../../app/editor/input/shortcuts'
import { placeOfMatch, searchText } from '../../../app/editor/search'
import { keyFrom, path, TestEditor } from './test-editor'

function three() {
  const app = new TestEditor()
  const [a, b, c] = [app.box(0, 0), app.box(150, 110), app.box(500, 230)]
  return { app, a, b, c, sorted: (...ids) => ids.sort(), xs: () => [a, b, c].map((id) => app.shape(id).x) }
}

describe('selecting', () => {
  test('by click, Shift-click, box and lasso', () => {
    const { app, a, b, c, sorted } = three()
    expect(app.click([50, 30]).click([550, 260], { shift: true }).selected).toEqual(sorted(a, c))
    expect(app.click([50, 30], { shift: true }).selected).toEqual([c])
    expect(app.click([900, 0]).selected).toEqual([])
    expect(app.drag(path('-20,-20 160,120')).selected).toEqual(sorted(a, b))
    expect(
      app.press('Escape', 'Q').drag(path('-20,-20 700,-20 700,350 450,350 450,90 -20,90')).selected,
    ).toEqual(sorted(a, c))
  })

  test('an empty shape is picked by its outline, so that what lies inside can be', () => {
    const app = new TestEditor()
    const [inner, outer] = [app.box(100, 100), app.box(0, 0, 400, 300, { fill: 'none' })]
    expect([
      app.click([150, 130]).selected,
      app.click([300, 250]).selected,
      app.click([200, 1]).selected,
    ]).toEqual([[inner], [], [outer]])
  })

  test('a group is picked as one, and entered with a double click', () => {
    const { app, a, b, c, sorted } = three()
    app.select(a, b).press('Mod+G').select(a, b, c).press('Mod+G', 'Escape')
    expect(app.click([50, 30]).selected).toEqual(sorted(a, b, c))
    expect(app.doubleClick([50, 30]).selected).toEqual(sorted(a, b))
    expect(app.press('Escape', 'Mod+A', 'Mod+Shift+G', 'Escape').click([50, 30]).selected).toEqual(
      sorted(a, b),
    )
  })

  test('what is locked survives select-all, drag and delete, and is unlocked from the menu', () => {
    const { app, a } = three()
    app.select(a).press('Mod+Shift+L', 'Escape').move(a, [40, 0]).press('Mod+A', 'Delete')
    expect(app.shapes).toMatchObject([{ id: a, x: 0 }])
    app.editor.pointers.openMenu({ screen: { x: 150, y: 130 }, device: 'mouse' })
    expect(app.run('arrange.unlock').shape(a).locked).toBe(false)
  })
})

describe('moving', () => {
  test('snaps to a nearby edge with a guide, unless Mod is held', () => {
    const { app, a, b } = three()
    app.trace(path('50,30 50,343 203,343'))
    expect(app.editor.overlay.get().guides.map((guide) => guide[0].x)).toContain(app.shape(b).x)
    expect(app.pointer('up', [203, 343]).shape(a)).toMatchObject({ x: 150, y: 313 })
    expect(app.move(a, [5, 5], { mod: true }).shape(a)).toMatchObject({ x: 155, y: 318 })
  })

  test('snaps to the grid, keeps to an axis with Shift, and nudges by key', () => {
    const app = new TestEditor()
    const box = app.box(0, 0)
    expect(
      app.move(box, [73, 9], { shift: true }).press('ArrowDown', 'Shift+ArrowRight').shape(box),
    ).toMatchObject({ x: 83, y: 1 })
    expect(app.run('preference.grid').move(box, [30, 30]).shape(box)).toMatchObject({ x: 120, y: 40 })
  })

  test('with Alt takes a copy, in one undo step, and Escape leaves no trace', () => {
    const app = new TestEditor()
    const box = app.box(0, 0)
    expect(app.move(box, [0, 200], { alt: true }).shapes).toMatchObject([{ id: box, y: 0 }, { y: 200 }])
    expect(app.press('Mod+Z').shapes).toHaveLength(1)
    app.trace(path('50,30 300,300'), { alt: true }).press('Escape')
    expect([app.shapes.length, app.selected, app.board.history.canRedo]).toEqual([1, [box], false])
  })

  test('takes a copy when Alt goes down on the way, and keeps it when Alt is let go first', () => {
    const app = new TestEditor()
    const box = app.box(0, 0)
    app.trace(path('50,30 50,130')).editor.pointers.modifiersChanged({ alt: true, shift: false, mod: false })
    app.pointer('move', [50, 230]).pointer('up', [50, 230])
    expect(app.shapes).toMatchObject([{ id: box, y: 0 }, { y: 200 }])
    expect(app.press('Mod+Z').shapes).toMatchObject([{ id: box, y: 0 }])
  })

  test('at the edge of the screen scrolls the board and carries the shape along', () => {
    const app = new TestEditor()
    const box = app.box(0, 0)
    app.trace(path('50,30 1175,30')).clock.advance(1200)
    app.editor.pointers.interrupt()
    const scrolled = app.editor.view.camera.get().x + 100
    expect(scrolled).toBeGreaterThan(500)
    expect(app.shape(box).x).toBeCloseTo(1125 + scrolled, 1)
  })
})

describe('reshaping', () => {
  test.each([
    ['a corner', '104,64 204,84', {}, { x: 0, y: 0, width: 200, height: 80 }],
    ['a corner with Shift', '104,64 204,84', { shift: true }, { width: 200, height: 120 }],
    ['an edge with Alt', '104,30 124,90', { alt: true }, { x: -20, width: 140, height: 60 }],
    ['an edge past the other', '104,30 -46,30', {}, { x: -50, width: 50, flipX: true, angle: 0 }],
    ['the turning handle', '50,-46 300,31', {}, { x: expect.closeTo(0), angle: expect.closeTo(Math.PI / 2) }],
  ])('by %s', (_, points, modifiers, expected) => {
    const app = new TestEditor()
    const box = app.box(0, 0)
    expect(app.select(box).drag(path(points), modifiers).shape(box)).toMatchObject(expected)
  })

  test('a turned shape keeps its far corner in place', () => {
    const app = new TestEditor()
    const box = app.box(0, 0, 100, 60, { angle: Math.PI / 2 })
    app.select(box).drag(path('16,84 16,184'))
    expect(app.shape(box)).toMatchObject({ width: 200, height: 60, x: -50, y: 50 })
  })

  test('several shapes scale together, and flipping twice restores them', () => {
    const app = new TestEditor()
    const ids = [app.box(0, 0), app.box(200, 140)]
    app.select(...ids).drag(path('304,204 604,404'))
    expect(app.shapes).toMatchObject([{ width: 200 }, { x: 400, y: 280, height: 120 }])
    expect(app.press('Shift+H').shapes).toMatchObject([{ x: 400, flipX: true }, { x: 0 }])
    expect(app.press('Shift+H').shapes).toMatchObject([{ x: 0, flipX: false, angle: 0 }, { x: 400 }])
  })

  test('text scales by a corner and wraps by a side', () => {
    const app = new TestEditor().doubleClick([0, 12.5]).type('some words').press('Escape')
    expect(app.drag(path('104,29 204,54')).last).toMatchObject({ fontSize: 40, width: 200 })
    expect(app.drag(path('204,25 124,25')).last).toMatchObject({ fontSize: 40, width: 120, height: 100 })
  })

  test('an image is cropped by its handles, and never beyond its picture', () => {
    const app = new TestEditor()
    const image = app.box(0, 0, 200, 100, { type: 'image', image: { blob: 'a', width: 20, height: 10 } })
    app.doubleClick([100, 50]).drag(path('0,0 50,-80'))
    expect(app.shape(image)).toMatchObject({
      x: 50,
      y: 0,
      width: 150,
      height: 100,
      crop: { x: 0.25, y: 0, width: 0.75, height: 1 },
    })
  })
})

describe('arranging', () => {
  test('aligns and distributes', () => {
    const { app, xs } = three()
    expect([app.press('Mod+A', 'Alt+Shift+H') && xs(), app.press('Alt+D') && xs()]).toEqual([
      [0, 250, 500],
      [500, 500, 500],
    ])
  })

  test('tidies into a grid', () => {
    const app = new TestEditor()
    for (const [x, y] of path('3,0 135,9 0,95 128,88')) app.box(x, y)
    expect(app.press('Mod+A', 'Shift+T').shapes.map(({ x, y }) => [x, y])).toEqual(
      path('0,0 120,0 0,80 120,80'),
    )
  })

  test('a step forward passes the next shape that overlaps, even one that shares its order', () => {
    const app = new TestEditor()
    const [a, far, b, c] = [0, 900, 10, 20].map((x, index) =>
      app.box(x, 0, 100, 60, { id: `s${index}`, order: index < 3 ? 'a1' : 'a2' }),
    )
    const order = () => app.shapes.map(({ id }) => id)
    expect(app.select(a).press(']') && order()).toEqual([far, b, a, c])
    expect(app.press('Mod+Shift+]') && order()).toEqual([far, b, c, a])
    expect(app.press('[') && order()).toEqual([far, b, a, c])
    expect(app.press('Mod+Shift+[') && order()).toEqual([a, far, b, c])
  })

  test('a style is copied, and remembered for the next shape of its kind', () => {
    const { app, a, b } = three()
    app.select(a).style({ stroke: 'red', dash: 'dotted' }).press('Mod+Alt+C').select(b).press('Mod+Alt+V')
    expect([app.shape(b).dash, app.shape(app.draw('R', path('0,400 90,490'))).stroke]).toEqual([
      'dotted',
      'red',
    ])
    expect(app.press('Mod+A').editor.styles.current.get().values).not.toHaveProperty('stroke')
  })
})

describe('the clipboard', () => {
  test('carries shapes to another board with their ink, text, groups and bindings', () => {
    const { app, a, b } = three()
    app.select(a, b).press('Mod+G')
    app.draw('A', path('50,30 200,140'))
    app.draw('P', path('0,400 50,420 90,400'))
    app.note([700, 0], 'héllo 🎉')
    const other = new TestEditor()
    pasteShapes(other.editor, app.press('Mod+A').run('edit.cut').heard.copy[0], { x: 0, y: 0 })
    const [first, second, , arrow, stroke, note] = other.shapes
    expect([app.shapes, first.groups]).toEqual([[], second.groups])
    expect([arrow.start.shape, arrow.end.shape, stroke.width, note.text]).toEqual([
      first.id,
      second.id,
      90,
      'héllo 🎉',
    ])
  })

  test('refuses damaged shapes with a message', () => {
    const { app } = three()
    const copied = app.press('Mod+A').run('edit.copy').heard.copy[0]
    expect(() => pasteShapes(app.editor, copied.slice(0, 59), { x: 0, y: 0 })).toThrow('cut short')
    expect(app.shapes).toHaveLength(3)
  })

  test('takes plain text, and links only a web address', () => {
    const app = new TestEditor()
    for (const text of ['one\r\ntwo', 'https://example.org/a', 'javascript:alert(1)'])
      pasteText(app.editor, text, { x: 0, y: 0 })
    expect(app.shapes).toMatchObject([
      { text: 'one\ntwo' },
      { link: 'https://example.org/a' },
      { link: null },
    ])
  })
})

describe('the keyboard', () => {
  test('alone makes, reaches, moves, resizes and reads out shapes', () => {
    const app = new TestEditor()
      .press('R', 'Enter', 'Enter')
      .type('Plan')
      .press('Escape', 'Shift+ArrowLeft', 'Mod+Shift+ArrowRight')
    expect(app.heard.announce.at(-1)).toBe('At 460, 210, size 150 by 100')
    app.press('N', 'Enter').type('Idea').press('Escape', 'Escape', 'Enter')
    expect(app.heard.announce.at(-1)).toMatch(/^Rectangle: Plan/)
    expect(app.press('Tab').heard.announce.at(-1)).toMatch(/^Sticky note: Idea\. By Tester/)
  })

  test('is not trapped: with nothing selected, Tab is left to the browser', () => {
    const { app } = three()
    expect(app.editor.commands.press(keyFrom('Tab'), true)).toBe(false)
  })

  test.each([
    ['Russian', { key: 'я', code: 'KeyZ', mod: true }, 'Mod+Z'],
    ['Russian', { key: '?', code: 'Digit7', shift: true }, '?'],
    ['Greek', { key: 'π', code: 'KeyP' }, 'P'],
    ['Greek', { key: ';', code: 'KeyQ' }, 'Q'],
    ['Greek', { key: ':', code: 'KeyQ', shift: true }, 'Shift+Q'],
    ['Hebrew', { key: '/', code: 'KeyQ' }, 'Q'],
    ['Bulgarian', { key: ',', code: 'KeyQ' }, 'Q'],
    ['Persian', { key: '[', code: 'KeyP', shift: true }, 'Shift+P'],
    ['Arabic', { key: '؟', code: 'Slash', shift: true }, '?'],
    ['Thai', { key: '(', code: 'KeyZ', mod: true, shift: true }, 'Mod+Shift+Z'],
    ['Dvorak', { key: "'", code: 'KeyQ', mod: true }, "Mod+'"],
    ['Dvorak', { key: ';', code: 'KeyZ', mod: true }, undefined],
    ['AZERTY', { key: 'z', code: 'KeyW', mod: true }, 'Mod+Z'],
    ['AZERTY', { key: 'a', code: 'KeyQ' }, 'A'],
    ['AZERTY', { key: '1', code: 'Digit1', shift: true }, 'Shift+1'],
    ['AZERTY', { key: '?', code: 'KeyM', shift: true }, '?'],
    ['German', { key: '=', code: 'Digit0', shift: true }, 'Shift+0'],
    ['Mac', { key: 'ç', code: 'KeyC', mod: true, alt: true }, 'Mod+Alt+C'],
  ])('on a %s layout takes %j for %s', (_, key, meant) => {
    const bound = new Set(['?', ...new TestEditor().editor.commands.all().flatMap(({ keys }) => keys ?? [])])
    expect(shortcutsFor(key).find((shortcut) => bound.has(shortcut))).toBe(meant)
  })
})

test('zooming keeps the point under the pointer, and any board can be fitted', () => {
  const app = new TestEditor()
  const screen = { x: 300, y: 200 }
  app.editor.pointers.wheel({ screen, delta: { x: 0, y: -100 }, zooms: true })
  expect([app.editor.view.zoom > 1, app.editor.view.toBoard(screen)]).toEqual([
    true,
    { x: expect.closeTo(200), y: expect.closeTo(100) },
  ])
  app.box(-5e6, 0)
  app.box(5e6, 0)
  expect(app.press('Shift+1').board.within(app.editor.view.bounds())).toHaveLength(2)
})

test('search ignores case and accents, and lists matches in reading order', () => {
  const app = new TestEditor()
  const [low, high] = [
    app.note([0, 500], 'Café\nbreak'),
    app.note([0, 0], 'break at the CAFE'),
    app.note([300, 0], 'tea'),
  ]
  expect(searchText(app.board, 'cafe break').map(({ id }) => id)).toEqual([high, low])
})

test('search finds the line in a long text, and all of a short one', () => {
  const app = new TestEditor()
  const placeIn = (count, query) => {
    const text = Array.from({ length: count }, (_, at) => (at === 9 ? 'the Café opens' : 'the end')).join(
      '\n',
    )
    app.board.edit((edit) => edit.add([{ type: 'text', x: 0, y: 0, text }]))
    const { minY, maxY } = placeOfMatch(app.last, query)
    return [minY, maxY].map(Math.round)
  }
  expect(placeIn(100, 'cafe the')).toEqual([225, 250])
  expect(placeIn(12, 'cafe')).toEqual([0, 300])
})
