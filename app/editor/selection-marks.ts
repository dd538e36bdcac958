import { computed } from 'nanostores'
import { EMPTY_OVERLAY, type Overlay } from '../render/overlay'
import { frameOf, handlesOf } from './handles'
import type { Parts } from './parts'

/** Tracing more shapes than this would cost a frame, and say no more than the box around them. */
const MAX_OUTLINED = 200

/** Keeps the selection's box, handles and outlines on the overlay. */
export function showSelection({ view, selection, text, editable, selectionMarks }: Parts): void {
  const zoom = computed(view.camera, (camera) => camera.zoom)
  computed(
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
  ).subscribe((marks) => selectionMarks.set(marks))
}
