import { computed, type ReadableAtom } from 'nanostores'
import type { Bounds } from '../core/board/geometry/bounds'
import { EMPTY_OVERLAY, type Overlay } from '../render/overlay'
import { frameOf, handlesOf } from './handles'
import type { Parts } from './parts'

/** Tracing more shapes than this would cost a frame, and say no more than the box around them. */
const MAX_OUTLINED = 200

/** What the renderer shows above the board: the selection, and over that what the tool shows. */
export function overlayOf(
  {
    view,
    selection,
    text,
    toolOverlay,
    editable,
  }: Pick<Parts, 'view' | 'selection' | 'text' | 'toolOverlay' | 'editable'>,
  marks: ReadableAtom<readonly Bounds[]>,
): ReadableAtom<Overlay> {
  const zoom = computed(view.camera, (camera) => camera.zoom)
  const chrome = computed(
    [selection.current, zoom, selection.cropping, text.current, editable],
    (selected, scale, cropping, editing, canEdit): Partial<Overlay> => {
      if (selected.ids.size === 0 || editing) return {}
      const box = frameOf(selected, scale)
      return {
        selectionBox: box && { ...box, locked: selected.unlocked.length < selected.shapes.length },
        handles: canEdit ? handlesOf(selected, scale, cropping !== null) : EMPTY_OVERLAY.handles,
        // A trace would hide the colour of a lone shape just as someone is choosing it.
        outlined:
          selected.only || selected.shapes.length > MAX_OUTLINED ? EMPTY_OVERLAY.outlined : selected.shapes,
      }
    },
  )
  return computed(
    [chrome, toolOverlay, text.current, selection.cropping, marks],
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
