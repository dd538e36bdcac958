import type { Grip } from '../handles'
import type { Pointer } from '../input/events'
import type { Parts } from '../parts'
import type { Drag } from '../tools/tool'
import { cropDrag } from './crop'
import { pointDrag, removePoint, segmentDrag } from './reshape'
import { resizeDrag } from './resize'
import { rotateDrag } from './rotate'

/** What the selection's handles do. */
export interface Grips {
  /** With no grip, the picture moves within its crop. */
  drag(grip: Grip | null, first: Pointer): Drag | undefined
  /** False if the selected line cannot do without the point. */
  removePoint(index: number): boolean
}

export const gripsFor = (parts: Parts): Grips => ({
  drag(grip, first) {
    const { only, box } = parts.selection.now
    if (box && grip?.does === 'resize') return resizeDrag(parts, box, grip.side, first)
    if (box && grip?.does === 'rotate') return rotateDrag(parts, box, first)
    if (!only) return undefined
    if (!grip || grip.does === 'crop') return cropDrag(parts, only, grip?.side ?? null, first)
    if (grip.does === 'segment') return segmentDrag(parts, only, grip.index)
    return 'index' in grip ? pointDrag(parts, only, grip.index, grip.does === 'insert') : undefined
  },
  removePoint(index) {
    const { only } = parts.selection.now
    return !!only && removePoint(parts.board, only, index)
  },
})
