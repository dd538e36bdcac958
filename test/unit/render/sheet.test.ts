import { create, int32, oneOf, real53 } from 'lib0/prng'
import { describe, expect, test } from 'vitest'
import * as Y from 'yjs'
import { Board } from '../../../app/core/board/board'
import { translation } from '../../../app/core/board/geometry/matrix'
import { Arranger } from '../../../app/render/arrangement'
import { markedBounds } from '../../../app/render/link-mark'
import { EMPTY_OVERLAY } from '../../../app/render/overlay'
import { EVERYWHERE, Scene } from '../../../app/render/scene'
import { intersection, roundedOut, scaled } from '../../../app/render/tiles/areas'
import { tileSizeFor } from '../../../app/render/tiles/canvas-sheet'
import { Sheet } from '../../../app/render/tiles/sheet'

const TILE = 32
const always = () => true
const newBoard = () => new Board(new Y.Doc(), { measure: (text) => text.length / 2 })
const box = (x, y, width = 10, height = 10) => ({ type: 'rectangle', x, y, width, height })

function forEachPixel(area, visit) {
  for (let y = area?.minY; y < area?.maxY; y++) for (let x = area.minX; x < area.maxX; x++) visit(`${x} ${y}`)
}

/** A sheet whose every pixel lists the shapes painted on it, in order. */
class Paper {
  pixels = new Map()
  /** How many shapes each repaint held. */
  pieces = []

  constructor(scene, scale) {
    const paint = (shape, area) =>
      forEachPixel(intersection(area, roundedOut(scaled(markedBounds(shape), scale))), (at) =>
        this.pixels.set(
          at,
          `${this.pixels.get(at) ?? ''} ${shape.id}/${shape.fill}/${shape.label?.lines.length}`,
        ),
      )
    const wipe = (area) => forEachPixel(area, (at) => this.pixels.delete(at))
    const note = (shapes) => this.pieces.push(shapes.length)
    this.sheet = new Sheet(
      scale,
      TILE,
      scene,
      (tile) => ({
        *repaint(areas, shapes) {
          note(shapes)
          yield
          for (const area of areas) {
            wipe(area)
            for (const shape of shapes) paint(shape, area)
          }
        },
        paintOver: (shape) => paint(shape, tile),
        release: () => wipe(tile),
      }),
      1200,
    )
  }

  repair({ added, areas }) {
    this.sheet.invalidate(areas)
    for (const shape of added) this.sheet.add(shape)
  }

  read(view) {
    const seen = []
    forEachPixel(roundedOut(scaled(view, this.sheet.scale)), (at) => seen.push(this.pixels.get(at)))
    return seen.join()
  }
}

function setUp(shapes, scale = 1) {
  const board = newBoard()
  board.edit((edit) => edit.add(shapes))
  const scene = new Scene(board)
  board.onChange((changes) => scene.noteChanges(changes))
  return { board, scene, paper: new Paper(scene, scale) }
}

test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  'tiles painted in pieces between edits equal a fresh repaint (seed %i)',
  (seed) => {
    const random = create(seed)
    const spot = () => int32(random, -150, 150)
    let count = 0
    const made = () => ({
      id: `shape${count++}`,
      ...box(spot(), spot(), int32(random, 1, 30), int32(random, 1, 30)),
      ...oneOf(random, [
        {},
        {},
        {},
        { link: 'https://example.com/' },
        { text: 'a', fontSize: 4 },
        { angle: 1 },
      ]),
    })
    const scale = [0.1, 0.371, 0.25, 0.13][seed % 4]
    const { board, scene, paper } = setUp(Array.from({ length: [1500, 15, 200, 15][seed % 4] }, made), scale)
    const anyId = () => oneOf(random, board.all()).id
    const arranger = new Arranger(board)
    let overlay = EMPTY_OVERLAY
    let view = { minX: -150, minY: -100, maxX: 150, maxY: 100 }
    const steps = [
      () => board.edit((edit) => edit.add([made(), made()])),
      () => board.edit((edit) => edit.add([{ ...made(), order: 'Zz' }])),
      () => board.edit((edit) => edit.add([{ ...made(), type: 'frame' }])),
      () => board.edit((edit) => edit.update(anyId(), { x: spot(), fill: oneOf(random, ['red', 'blue']) })),
      () => board.edit((edit) => edit.remove([anyId()])),
      () => (overlay = { ...overlay, erased: new Set([...overlay.erased, anyId()]) }),
      () => (overlay = { ...overlay, editingId: anyId() }),
      () => (overlay = { ...overlay, drafts: [board.preview({ ...made(), id: anyId() })] }),
      () =>
        (overlay = {
          ...overlay,
          lifted: { ids: new Set([anyId()]), matrix: translation({ x: 9, y: spot() }) },
        }),
      () => (overlay = EMPTY_OVERLAY),
      () => (view = { ...view, minX: spot() - 160, maxX: spot() + 160 }),
      () => paper.sheet.trim(view, 1),
      () => paper.sheet.dropOutdated(),
    ]

    for (let frame = 1; frame <= 150; frame++) {
      do oneOf(random, steps)()
      while (real53(random) < 0.5)
      scene.override(arranger.arrange(overlay).overrides)
      paper.repair(scene.takeDamage())
      let pieces = int32(random, 0, 6)
      const isDone = paper.sheet.paint(view, frame % 10 === 0 ? always : () => pieces-- > 0)
      if (!isDone || frame % 5 !== 0) continue
      const fresh = new Paper(scene, scale)
      fresh.sheet.paint(view, always)
      expect(paper.read(view) === fresh.read(view), `frame ${frame}`).toBe(true)
    }
  },
)

describe('the work of a repaint', () => {
  const VIEW = { minX: 0, minY: 0, maxX: 1280, maxY: 1280 }
  const crowd = Array.from({ length: 4096 }, (_, index) => box((index % 64) * 20, (index >> 6) * 20))

  function painted(shapes = crowd) {
    const parts = setUp(shapes, 0.05)
    parts.paper.sheet.paint(VIEW, always)
    const repaint = () => {
      parts.paper.pieces = []
      parts.paper.repair(parts.scene.takeDamage())
      parts.paper.sheet.paint(VIEW, always)
      return parts.paper.pieces
    }
    return { ...parts, repaint }
  }

  test('a crowded tile is painted in cells', () => {
    expect(Math.max(...painted([...crowd, ...crowd]).paper.pieces)).toBeLessThanOrEqual(1200)
  })

  test('a pile of large shapes is not painted once for each piece', () => {
    expect(painted(Array(1500).fill(box(50, 50, 500, 500))).paper.pieces.filter(Boolean)).toEqual([1500])
  })

  test('an edit repaints only its neighbours', () => {
    const { board, repaint } = painted()
    board.edit((edit) => edit.update(board.all()[650].id, { fill: 'red' }))
    const pieces = repaint()
    expect(pieces).toHaveLength(1)
    expect(pieces[0]).toBeLessThan(150)
  })

  test('edits that lie apart in one tile are painted together', () => {
    const { board, repaint } = painted()
    board.edit((edit) => [130, 650].forEach((at) => edit.update(board.all()[at].id, { fill: 'red' })))
    expect(repaint()).toHaveLength(1)
  })

  test('what changes out of view is painted only when it comes into view', () => {
    const { board, scene, paper, repaint } = painted()
    const [id] = board.edit((edit) => edit.add([box(1000, 1000)]))
    paper.sheet.paint({ ...VIEW, maxX: 300 }, always)
    paper.repair(scene.takeDamage())
    paper.sheet.paint(VIEW, always, { ...VIEW, maxX: 300 })
    expect(paper.read(VIEW)).not.toContain(id)
    expect(repaint()).toHaveLength(1)
    expect(paper.read(VIEW)).toContain(id)
  })

  test('a new shape in front repaints nothing under it', () => {
    const { board, paper, repaint } = painted()
    const [id] = board.edit((edit) => edit.add([box(0, 0, 1000, 1000)]))
    expect(repaint()).toEqual([])
    expect(paper.read(VIEW)).toContain(id)
  })

  test('changes that no frame collects take bounded memory', () => {
    const { board, scene } = painted()
    board.edit((edit) => edit.remove(board.all().map(({ id }) => id)))
    expect(scene.takeDamage().areas).toEqual([EVERYWHERE])
  })

  test('a long pan keeps a bounded number of tiles', () => {
    const { paper } = painted()
    for (let minX = 0; minX < 100_000; minX += 500) {
      const view = { ...VIEW, minX, maxX: minX + 1280 }
      paper.sheet.paint(view, always)
      paper.sheet.trim(view, 4)
      expect(paper.sheet.tileCount).toBeLessThanOrEqual(16)
    }
  })
})

test.each([0.5, 2 / 3, 0.9, 1, 1.1, 1.25, 4 / 3, 1.5, 1.75, 2, 2.625, 3])(
  'a tile is a whole number of CSS pixels at pixel ratio %f',
  (ratio) => {
    const size = tileSizeFor(Math.fround(ratio)) / ratio
    expect(size).toBeCloseTo(Math.round(size))
  },
)
