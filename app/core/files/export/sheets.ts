import RBush from 'rbush'
import { boundsOfBox, encloses, expand, unionOf, type Bounds } from '../../board/geometry/bounds'
import { isFrame } from '../../board/kinds'
import { extentOf } from '../../board/placement'
import { CANVAS_COLOR } from '../../board/palette'
import { inPageOrder } from '../../board/frame-order'
import { compareDepth, type Shape } from '../../board/shape'
import type { Excerpt, ExportLook } from './request'

const MARGIN = 24
const EMPTY: Bounds = { minX: 0, minY: 0, maxX: 400, maxY: 300 }

/** One picture or page. */
export interface Sheet {
  readonly bounds: Bounds
  /** Back to front. */
  readonly shapes: readonly Shape[]
}

export function paperOf({ transparent, theme }: ExportLook): string | null {
  return transparent ? null : theme === 'light' ? '#ffffff' : CANVAS_COLOR.dark
}

/** The sheet is the frame, so the frame itself is drawn only for its colour and ruling. */
function frameSheet(frame: Shape, shapes: readonly Shape[]): Sheet {
  const shown = shapes.filter(
    (shape) => shape.id !== frame.id || frame.fill !== 'none' || frame.paper !== 'plain',
  )
  const { x, y, width, height } = frame
  return {
    bounds: boundsOfBox({ x, y, width: Math.max(width, 1), height: Math.max(height, 1) }),
    shapes: shown,
  }
}

export function sheetOf({ shapes, frame }: Excerpt): Sheet {
  if (frame) return frameSheet(frame, shapes)
  return { bounds: expand(unionOf(shapes.map((shape) => shape.clip ?? shape)) ?? EMPTY, MARGIN), shapes }
}

/** Of the shapes that reach into a frame, its picture has all but the frames that lie around or across it. */
export const showsIn = (frame: Shape, shape: Shape): boolean =>
  !isFrame(shape) || encloses(boundsOfBox(frame), boundsOfBox(shape))

/** A page for each frame, and one of the whole if there is anything that those do not show. */
export function pagesOf(excerpt: Excerpt): Sheet[] {
  const frames = excerpt.shapes.filter(isFrame)
  if (excerpt.frame || frames.length === 0) return [sheetOf(excerpt)]
  const index = new RBush<Shape>().load(excerpt.shapes)
  const pages = inPageOrder(frames).map((frame) => {
    const near = index.search(boundsOfBox(frame)).filter((shape) => showsIn(frame, shape))
    return frameSheet(frame, near.sort(compareDepth))
  })
  const shown = new Set(
    pages.flatMap(({ bounds, shapes }) =>
      shapes.filter((shape) => shape.clip || encloses(bounds, extentOf(shape))),
    ),
  )
  const isAllShown = excerpt.shapes.every((shape) => isFrame(shape) || shown.has(shape))
  return isAllShown ? pages : [...pages, sheetOf(excerpt)]
}
