import { expect, test, vi } from 'vitest'
import * as Y from 'yjs'
import { Board } from '../../../app/core/board/board'
import { figuresOf } from '../../../app/core/board/drawing/appearance'
import { flatten } from '../../../app/core/board/geometry/path'
import { toBoard } from '../../../app/core/board/placement'
import { digestOf } from '../../../app/core/yjs/digest'
import { monkey, perform } from './monkey'
import { measure, syncedEditors } from './test-editor'

// Ids break ties in the stacking order and seed the hand-drawn look, so they must repeat too.
const ids = vi.hoisted(() => ({ made: 0 }))
vi.mock('nanoid', () => ({ nanoid: () => (Math.imul(++ids.made, 0x9e3779b1) >>> 0).toString(36) }))
vi.mock('../../../app/core/board/new-id', async () => ({ newId: (await import('nanoid')).nanoid }))

const SEEDS = Number(process.env.MONKEY_SEEDS ?? 12)
/** Select-all and duplicate, again and again, would double the board each time. */
const MAX_SHAPES = 80

const hasNaN = (value) =>
  typeof value === 'number'
    ? !Number.isFinite(value)
    : !!value && typeof value === 'object' && Object.values(value).some(hasNaN)

/** Tiles are repainted within a shape's bounds, so paint outside them would be left behind. */
function paintsOutsideBounds(shape) {
  return figuresOf(shape, { theme: 'light', scale: Infinity }).some(({ trace, stroke, strokeWidth }) => {
    const reach = (stroke ? strokeWidth / 2 : 0) - 0.01
    const points = flatten(trace)
      .flat()
      .map((point) => toBoard(shape, point))
    return points.some(
      ({ x, y }) =>
        !(
          x - reach >= shape.minX &&
          x + reach <= shape.maxX &&
          y - reach >= shape.minY &&
          y + reach <= shape.maxY
        ),
    )
  })
}

test.each(Array.from({ length: SEEDS }, (_, index) => index + 1))(
  'random input through two editors leaves one sound board (seed %i)',
  (seed) => {
    ids.made = seed * 1e6
    const editors = syncedEditors(2)
    const [mine, theirs] = editors
    // What a renderer knows: only the changes that it was told of.
    const told = new Map()
    mine.board.onChange((changes) => {
      for (const { before, after } of changes) {
        expect(told.get((before ?? after).id)).toBe(before)
        if (after) told.set(after.id, after)
        else told.delete(before.id)
        if (after && (hasNaN(after) || paintsOutsideBounds(after)))
          expect.fail(`Unsound: ${JSON.stringify(after)}`)
      }
    })

    monkey(seed, 600).forEach((action, step) => {
      if (step % 50 === 20) editors.part()
      if (step % 50 === 40) editors.meet()
      const app = editors[Math.floor(step / 7) % 2]
      if (app.board.size > MAX_SHAPES) app.press('Mod+A', 'Delete')
      perform(app, action)
      expect(hasNaN([app.editor.overlay.get(), app.editor.activity.get()])).toBe(false)
    })

    for (const app of editors) app.editor.pointers.interrupt()
    const reopened = new Y.Doc()
    Y.applyUpdate(reopened, Y.encodeStateAsUpdate(mine.doc))
    expect([mine.heard.refused, theirs.heard.refused]).toEqual([[], []])
    expect(digestOf(theirs.doc)).toBe(digestOf(mine.doc))
    expect(theirs.shapes).toEqual(mine.shapes)
    expect(new Board(reopened, { measure }).all()).toEqual(mine.shapes)
    expect(new Set(told.values())).toEqual(new Set(mine.shapes))
    expect(new Set(mine.board.search({ minX: -1e9, minY: -1e9, maxX: 1e9, maxY: 1e9 }))).toEqual(
      new Set(mine.shapes),
    )
  },
)
