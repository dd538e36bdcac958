import type { Grip } from '../handles'
import type { Pointer } from '../input/events'
import type { Parts } from '../parts'
import type { Drag } from '../tools/tool'
import { connectDrag } from './connect'
import { cropDrag } from './crop'
import { pointDrag, segmentDrag } from './reshape'
import { resizeDrag } from './resize'
import { rotateDrag } from './rotate'

const NO_DRAG: Drag = { move() {}, release() {} }

/** What one of the selection's handles does. With no grip, the picture moves within its crop. */
export function gripDrag(parts: Parts, grip: Grip | null, first: Pointer): Drag {
  const { only, box } = parts.selection.now
  if (box && grip?.does === 'resize') return resizeDrag(parts, box, grip.side, first)
  if (box && grip?.does === 'rotate') return rotateDrag(parts, box, first)
  if (!only) return NO_DRAG
  if (grip?.does === 'connect') return connectDrag(parts, only)
  if (!grip || grip.does === 'crop') return cropDrag(parts, only, grip?.side ?? null, first)
  if (grip.does === 'segment') return segmentDrag(parts, only, grip.index)
  return 'index' in grip ? pointDrag(parts, only, grip.index, grip.does === 'insert') : NO_DRAG
}
