import { clamp, rotate, subtract, type Point } from '../../core/board/geometry/point'
import { toBoard, WHOLE } from '../../core/board/placement'
import type { Shape, ShapePatch } from '../../core/board/shape'
import type { Pointer } from '../input/events'
import type { Parts } from '../parts'
import { draftOverlay } from '../tools/drafting'
import type { Drag } from '../tools/tool'

const MIN_SHARE = 0.01

/** One axis of a crop, in shares of the picture as it is shown. */
interface Span {
  readonly start: number
  readonly length: number
}

const mirrored = ({ start, length }: Span, isFlipped: boolean): Span => ({
  start: isFlipped ? Math.max(0, 1 - start - length) : start,
  length,
})

function dragSpan({ start, length }: Span, side: number | undefined, travel: number): Span {
  if (side === undefined) return { start: clamp(start - travel, 0, 1 - length), length }
  const end = start + length
  const from = side < 0 ? clamp(start + travel, 0, Math.max(0, end - MIN_SHARE)) : start
  const to = side > 0 ? clamp(end + travel, Math.min(1, start + MIN_SHARE), 1) : end
  return { start: from, length: to - from }
}

/** Drags a side of an image's crop, or with no side slides the picture behind it. */
export function cropDrag(
  { board, toolOverlay }: Pick<Parts, 'board' | 'toolOverlay'>,
  image: Shape,
  side: Point | null,
  first: Pointer,
): Drag {
  const crop = image.crop ?? WHOLE
  const whole = { width: image.width / crop.width || 1, height: image.height / crop.height || 1 }
  const wasAcross = mirrored({ start: crop.x, length: crop.width }, image.flipX)
  const wasDown = mirrored({ start: crop.y, length: crop.height }, image.flipY)
  let patch: ShapePatch = {}

  return {
    move({ point }) {
      const travel = rotate(subtract(point, first.point), -image.angle)
      const across = dragSpan(wasAcross, side?.x, travel.x / whole.width)
      const down = dragSpan(wasDown, side?.y, travel.y / whole.height)
      const [width, height] = [across.length * whole.width, down.length * whole.height]
      const center = toBoard(image, {
        x: (side ? (across.start - wasAcross.start) * whole.width : 0) + width / 2,
        y: (side ? (down.start - wasDown.start) * whole.height : 0) + height / 2,
      })
      const [x, y] = [mirrored(across, image.flipX).start, mirrored(down, image.flipY).start]
      const shown = { x, y, width: across.length, height: down.length }
      patch = { x: center.x - width / 2, y: center.y - height / 2, width, height, crop: shown }
      toolOverlay.set(draftOverlay(board, { ...image, ...patch }))
    },
    release: () => board.edit((edit) => edit.update(image.id, patch)),
  }
}
