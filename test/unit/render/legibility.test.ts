import { describe, expect, test } from 'vitest'
import { figuresOf, textPaintOf } from '../../../app/core/board/drawing/appearance'
import { Backdrops } from '../../../app/core/board/drawing/backdrops'
import { cross } from '../../../app/core/board/geometry/point'
import { surrounds } from '../../../app/core/board/geometry/polyline'
import { alphaOf, CANVAS_COLOR, COLOR_NAMES, contrastOf, paintOf } from '../../../app/core/board/palette'
import { Arranger } from '../../../app/render/arrangement'
import { path, TestEditor } from '../editor/test-editor'

const BOX = { x: 0, y: 0, width: 200, height: 200 }
const NOTE = { ...BOX, type: 'note', fill: 'yellow' }
const picture = (blob) => ({ ...BOX, type: 'image', image: { blob, width: 200, height: 200 } })
const NAVY = { ...BOX, type: 'rectangle', fill: '#103050' }

function boardOf(...shapes) {
  const app = new TestEditor()
  app.board.edit((edit) => edit.add(shapes))
  return app
}

/** The one coat of the front shape that shows at a point. */
function coatAt(app, theme, [x, y]) {
  const turnOf = (polygon) =>
    Math.sign(polygon.reduce((sum, to, at) => sum + cross(polygon.at(at - 1), to), 0))
  const isIn = (region) =>
    region.reduce((sum, polygon) => sum + (surrounds(polygon, { x, y }) ? turnOf(polygon) : 0), 0) !== 0
  const coats = new Backdrops(app.shapes, theme, (hash) => hash === 'night').coatsOf(app.last)
  const showing = coats.filter(({ clips }) => clips.every(isIn))
  expect(showing).toHaveLength(1)
  return showing[0]
}

function inkAt(app, theme, point) {
  const { fill, stroke } = figuresOf(app.last, { ...coatAt(app, theme, point), scale: 1 }).at(-1)
  return stroke ?? fill
}

describe.each(['light', 'dark'] as const)('in the %s theme', (theme) => {
  const grounds = [
    ['a note', [NOTE], '#ffe97f'],
    ['a dark note', [{ ...NOTE, fill: '#202020' }], '#202020'],
    ['a page', [picture('page')], '#ffffff'],
    ['a dark photo', [picture('night')], '#101010'],
    ['a dark fill', [NAVY], paintOf('#103050', 'fill', theme)],
    ['a dark frame', [{ ...NAVY, type: 'frame' }], paintOf('#103050', 'fill', theme)],
    ['a pale box on a dark fill', [NAVY, { ...NAVY, x: 50, fill: 'blue' }], paintOf('blue', 'fill', theme)],
    [
      'a box on a page',
      [picture('page'), { ...NAVY, x: 50, y: 50, width: 100, height: 100, fill: 'blue' }],
      '#d3e3fd',
    ],
  ]

  test.each(grounds)('a stroke can be read on %s, and where it runs off it', (_, shapes, ground) => {
    const app = boardOf(...shapes)
    app.draw('P', path('80,100 200,100 400,100'))
    expect(contrastOf(inkAt(app, theme, [100, 100]), ground)).toBeGreaterThan(7)
    expect(contrastOf(inkAt(app, theme, [350, 100]), CANVAS_COLOR[theme])).toBeGreaterThan(7)
  })

  test.each(grounds)('text can be read on %s', (_, shapes, ground) => {
    const app = boardOf(...shapes, { type: 'text', x: 80, y: 90, text: 'Good' })
    const coat = coatAt(app, theme, [100, 100])
    expect(contrastOf(textPaintOf(app.last, coat.theme, coat.ground), ground)).toBeGreaterThan(7)
  })

  test('no colour of the palette is lost on a page', () => {
    for (const stroke of COLOR_NAMES) {
      const app = boardOf(picture('page'))
      app.press('P').style({ stroke }).draw('P', path('50,100 100,100 150,100'))
      expect(contrastOf(inkAt(app, theme, [100, 100]), '#ffffff'), stroke).toBeGreaterThan(2.5)
    }
  })

  test.each(['black', 'white', '#103050'])('a label in %s can be read on a dark fill', (stroke) => {
    const { last } = boardOf({ ...NAVY, stroke, text: 'Plan' })
    expect(contrastOf(textPaintOf(last, theme), paintOf(last.fill, 'fill', theme))).toBeGreaterThan(4.5)
  })
})

test('a ring around notes, and a stroke behind one, are painted once as on the bare board', () => {
  const app = boardOf(NOTE, { type: 'ellipse', x: -200, y: -200, width: 600, height: 600 })
  expect(new Backdrops(app.shapes, 'dark').coatsOf(app.last)).toEqual([{ theme: 'dark', clips: [] }])
  const stroke = app.draw('P', path('80,100 200,100 300,100'))
  app.board.edit((edit) => edit.add([NOTE]))
  const behind = new Backdrops(app.shapes.slice(1), 'dark').coatsOf(app.shape(stroke))
  expect(behind).toEqual([{ theme: 'dark', clips: [] }])
})

test('a stroke that is dragged over a note is painted afresh as it goes', () => {
  const app = boardOf(NOTE)
  app.draw('P', path('300,100 350,100 400,100'))
  app.press('V').trace(path('350,100 250,100 100,100'))
  const { inPlace, lifted } = new Arranger(app.board, () => 'dark').arrange(app.editor.overlay.get())
  expect([inPlace.length, lifted]).toEqual([1, null])
})

test.each(['hachure', 'cross-hatch', 'zigzag'])(
  'from afar, a %s fill still shows what is under it',
  (fillStyle) => {
    const { last } = boardOf({ ...NAVY, fillStyle, strokeWidth: 1 })
    const [tint] = figuresOf(last, { theme: 'light', scale: 0.2 })
    expect(alphaOf(tint.fill)).toBeGreaterThan(0.1)
    expect(alphaOf(tint.fill)).toBeLessThan(0.5)
  },
)
