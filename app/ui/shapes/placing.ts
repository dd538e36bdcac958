import { boundsOfBox } from '../../core/board/geometry/bounds'
import type { Point } from '../../core/board/geometry/point'
import { kindOf } from '../../core/board/kinds'
import { middleOf } from '../../core/board/placement'
import type { IconArt } from '../../core/board/shape'
import { newShape } from '../../editor/actions/add'
import { freePlace } from '../../editor/actions/free-place'
import type { Editor } from '../../editor/editor'
import { focusCanvas } from '../chrome/focus'

/** A long logo is at most this many times as wide as a square one. */
const MAX_WIDENING = 2.5

/** Where the middle of something new goes: under a screen point, or else at a free place, which comes into view. */
export function middleFor(editor: Editor, width: number, height: number, at?: Point): Point {
  if (at) return editor.view.toBoard(at)
  const box = freePlace(editor, width, height)
  editor.view.reveal(boundsOfBox(box))
  return middleOf(box)
}

/** Selects what was added and gives the keys to the board, so that Enter labels it. */
export function takeUp({ commands, selection }: Editor, ids: readonly string[]): void {
  commands.run('tool.select')
  selection.setIds(ids)
  focusCanvas()
}

export function placeShape(editor: Editor, type: string, at?: Point, icon?: IconArt): void {
  let { width = 1, height = 1 } = kindOf({ type }).firstSize ?? {}
  if (icon) {
    const scale = Math.min(
      height / icon.height,
      (width * Math.min(Math.sqrt(icon.width / icon.height), MAX_WIDENING)) / icon.width,
    )
    ;[width, height] = [icon.width * scale, icon.height * scale]
  }
  const { x, y } = middleFor(editor, width, height, at)
  const shape = { ...newShape(editor, type), icon, x: x - width / 2, y: y - height / 2, width, height }
  editor.text.finish()
  takeUp(
    editor,
    editor.board.edit((edit) => edit.add([shape])),
  )
}
