import {
  boundsOfBox,
  boundsOfPoints,
  cornersOf,
  heightOf,
  widthOf,
  type Bounds,
  type Box,
} from '../../core/board/geometry/bounds'
import { toBoard } from '../../core/board/placement'
import { caretBox } from '../../core/board/text/caret'
import type { Editor } from '../../editor/editor'
import { isTouch } from '../kit/media'
import type { FieldLayout } from './field-layout'

/** Smaller letters cannot be followed as they are typed. A phone is held to more, as zooming there takes two hands. */
const LEAST_PIXELS = { touch: 12, mouse: 5 }
const COMFORTABLE_PIXELS = 18
/** Keeps the caret clear of the buttons that float at a phone's side. */
const BESIDE_PIXELS = 64

const onBoard = ({ shape }: FieldLayout, box: Box): Bounds =>
  boundsOfPoints(cornersOf(boundsOfBox(box)).map((corner) => toBoard(shape, corner)))

/** Zooms in on a text that is too small to type in. */
export function zoomToType({ view }: Editor, layout: FieldLayout): void {
  const { fontSize } = layout.block
  const least = isTouch.get() ? LEAST_PIXELS.touch : LEAST_PIXELS.mouse
  if (fontSize * view.zoom >= least) return
  const bounds = onBoard(layout, layout.block)
  const fitting = view.fitting(bounds, COMFORTABLE_PIXELS / fontSize)
  const middle = { x: (bounds.minX + bounds.maxX) / 2, y: (bounds.minY + bounds.maxY) / 2 }
  const point = { minX: middle.x, maxX: middle.x, minY: middle.y, maxY: middle.y }
  view.glideTo(fitting.zoom * fontSize >= least ? fitting : view.fitting(point, least / fontSize))
}

/** Keeps the caret clear of the controls and the keyboard, and with it as much of the text as there is room for. */
export function revealCaret({ view, board }: Editor, layout: FieldLayout, offset: number): void {
  const { shape, block } = layout
  const caret = caretBox(shape.text, block, offset, board.measure)
  if (!caret) return
  const [whole, free] = [onBoard(layout, block), view.freeBounds()]
  const beside = BESIDE_PIXELS / view.zoom
  const near = onBoard(layout, { ...caret, x: caret.x - beside, width: 2 * beside })
  const across = widthOf(whole) < 0.7 * widthOf(free) ? whole : near
  const down = heightOf(whole) < 0.5 * heightOf(free) ? whole : near
  view.reveal({ minX: across.minX, maxX: across.maxX, minY: down.minY, maxY: down.maxY })
}
