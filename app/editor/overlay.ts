import { computed, type ReadableAtom } from 'nanostores'
import type { Bounds } from '../core/board/geometry/bounds'
import { EMPTY_OVERLAY, type Overlay } from '../render/overlay'
import type { Parts } from './parts'

/** What the renderer shows above the board: the selection, and over that what the tool shows. */
export function overlayOf(
  {
    selection,
    text,
    toolOverlay,
    selectionMarks,
  }: Pick<Parts, 'selection' | 'text' | 'toolOverlay' | 'selectionMarks'>,
  marks: ReadableAtom<readonly Bounds[]>,
): ReadableAtom<Overlay> {
  return computed(
    [selectionMarks, toolOverlay, text.current, selection.cropping, marks],
    (resting, shownByTool, editing, croppingId, marked) => {
      const shown = shownByTool.busy ? {} : resting
      const parts = Object.entries(shownByTool).filter(
        ([part, value]) => part in EMPTY_OVERLAY && value !== undefined,
      )
      const outlined = shown.outlined &&
        shownByTool.outlined && { outlined: [...new Set([...shown.outlined, ...shownByTool.outlined])] }
      return {
        ...EMPTY_OVERLAY,
        ...shown,
        ...Object.fromEntries(parts),
        ...outlined,
        ...(editing?.isDeleted && { drafts: [{ ...editing.shape, label: null }] }),
        editingId: editing?.shape.id ?? null,
        croppingId,
        marks: marked,
      }
    },
  )
}
