import type { Bounds } from '../../core/board/geometry/bounds'
import type { View } from '../../editor/view'

/** Brings bounds into the part of the screen that the side panel leaves free. */
export function revealBesidePanel(view: View, bounds: Bounds): void {
  const panel = document.querySelector('[data-side-panel]')?.getBoundingClientRect()
  if (!panel) return view.reveal(bounds)
  const { width, height } = view.size.get()
  // On an upright phone the panel is above the board, and elsewhere to its right.
  const isAbove = panel.left < width / 8
  const share = isAbove ? panel.bottom / height : 1 - panel.left / width
  const length = isAbove ? bounds.maxY - bounds.minY : bounds.maxX - bounds.minX
  // If the view has to zoom out, the panel covers more of the board than it does now.
  const covered = share * Math.max((isAbove ? height : width) / view.zoom, length / (1 - share))
  view.reveal(
    isAbove ? { ...bounds, minY: bounds.minY - covered } : { ...bounds, maxX: bounds.maxX + covered },
  )
}
