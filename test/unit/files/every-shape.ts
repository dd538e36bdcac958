import { packInk } from '../../../app/core/board/ink'
import { placeLine } from '../../../app/core/board/placement'
import type { ShapeInput } from '../../../app/core/board/shape'
import { newBoard } from './harness'

const ink = packInk(
  [0, 1, 2, 3, 4, 5].map((step) => ({ x: step * 20, y: 400 + (step % 2) * 30, pressure: step / 8 })),
)
const centre = { anchor: { x: 0.5, y: 0.5 }, exact: false }

// prettier-ignore
const SHAPES: ShapeInput[] = [
  { id: 'frame', type: 'frame', x: -20, y: -20, width: 700, height: 300, text: 'Plan' },
  { id: 'a', type: 'rectangle', width: 160, height: 80, text: 'Größe', fill: 'blue', rounding: 12, frame: 'frame', link: 'https://example.org/', groups: ['pair'] },
  { id: 'b', type: 'ellipse', x: 400, width: 160, height: 80, angle: 0.5, dash: 'dashed', frame: 'frame', locked: true, groups: ['pair'] },
  { id: 'arrow', type: 'arrow', ...placeLine([{ x: 0, y: 0 }, { x: 1, y: 1 }]), start: { shape: 'a', ...centre }, end: { shape: 'b', ...centre }, endHead: 'triangle', text: 'then' },
  { id: 'note', type: 'note', x: 700, width: 200, height: 200, fill: 'yellow', text: 'Idea 💡', author: 'Ada' },
  { id: 'pen', type: 'pen', ...ink, stroke: 'red' },
  { id: 'text', type: 'text', y: 500, width: 120, wraps: true, align: 'start', text: 'Words that wrap onto lines', font: 'hand' },
  { id: 'image', type: 'image', x: 300, y: 400, width: 100, height: 50, flipX: true, crop: { x: 0.25, y: 0, width: 0.5, height: 1 }, image: { blob: 'pixels', width: 400, height: 100 } },
  { id: 'later', type: 'hologram', x: 500, y: 400, width: 50, height: 50, foreign: { depth: { map: new Uint8Array([1, 2]) } } },
]

/** A board with every kind of tie and stored field. Its one picture is named by its own text. */
export function everyShape() {
  const board = newBoard()
  board.edit((edit) => edit.add(SHAPES))
  return { title: 'Every shape', shapes: board.all(), pictures: new Map([['pixels', new Blob(['pixels'])]]) }
}
