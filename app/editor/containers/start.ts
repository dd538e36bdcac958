import { around } from '../../core/board/geometry/bounds'
import { distance } from '../../core/board/geometry/point'
import { isNote, isTopic, kindOf } from '../../core/board/kinds'
import type { Editor } from '../editor'
import { moveDrag } from '../drags/move'
import type { Pointer } from '../input/events'
import { reportingRefusal } from '../refusals'
import { clickOrDrag } from '../tools/tool'
import { cardDrag } from './cards'
import { containerCommands } from './commands'
import { copiedForOthers } from './copying'
import { containerKeys } from './keys'
import { knobsOf, type Knob } from './knobs'
import { cellsIn, openTable, selectBlock } from './table'
import { blockDrag, borderAt, borderDrag, RESIZE_CURSORS, spotFinder } from './table-drags'
import { branchDrag, unfoldTo } from './topics'

const KNOB_PIXELS = 12

/** Gives an editor the gestures, keys and commands of tables, columns and mind maps. */
export function startContainers(editor: Editor): void {
  const { board, view, selection, commands, text, editable, events, pointers, clock } = editor
  const takeKey = containerKeys(editor)

  function knobAt({ point, reach }: Pointer): Knob | undefined {
    const near = Math.max(reach, KNOB_PIXELS / view.zoom)
    // A grip is flat, and leaves the cell beside it to be pressed.
    const isHit = ({ look, point: at }: Knob): boolean =>
      distance(at, point) <= near * (look === 'card' ? 1.4 : 1) &&
      !(look === 'row' && point.x > at.x + 9 / view.zoom) &&
      !(look === 'column' && point.y > at.y + 9 / view.zoom)
    return knobsOf(editor, board.search(around(point, near)))
      .filter(isHit)
      .sort((a, b) => distance(a.point, point) - distance(b.point, point))[0]
  }

  function borderUnder(pointer: Pointer): ReturnType<typeof borderAt> {
    const open = editable.get() ? openTable(editor) : null
    return open && board.mayChange(open.table) ? borderAt(open, pointer) : undefined
  }

  editor.containers.set({
    press(first, shape, click) {
      const [knob, border, open] = [knobAt(first), borderUnder(first), openTable(editor)]
      if (knob) return knob.press(first)
      if (open && border)
        return clickOrDrag(click, () => borderDrag(editor, open, border.axis, border.index, first))
      if (!open || !shape || (shape !== open.table && shape.frame !== open.table.id)) return undefined
      const spot = spotFinder(open)(first.point)
      const isGap =
        !!kindOf(shape).hasRows && cellsIn(open.grid, spot, spot).length === 0 && open.grid.length > 0
      const isInside =
        first.point.x > shape.x &&
        first.point.y > shape.y &&
        first.point.x < shape.x + shape.width &&
        first.point.y < shape.y + shape.height
      if (open.isWhole && !(isGap && isInside)) return undefined
      return clickOrDrag(
        () => {
          if (first.shift) selectBlock(editor, open.table, open.from, spot)
          else if (isGap && isInside) selectBlock(editor, open.table, spot)
          else click()
        },
        () => blockDrag(editor, open, first),
      )
    },
    cursorAt(pointer) {
      const [knob, border] = [knobAt(pointer), borderUnder(pointer)]
      if (knob) return knob.look === 'row' || knob.look === 'column' ? 'grab' : 'pointer'
      return border && RESIZE_CURSORS[border.axis]
    },
    move(first) {
      const { only, unlocked } = selection.now
      if (only && board.mayChange(only) && isTopic(only) && !first.alt) return branchDrag(editor, only, first)
      const open = openTable(editor)
      // Cells go nowhere without their table.
      if (open) selection.set([open.table])
      const drag = moveDrag(editor, first)
      return board.stacks().length > 0 && unlocked.every(isNote) ? cardDrag(editor, drag) : drag
    },
    copied: (shapes) => copiedForOthers(editor, shapes),
  })

  const guarded: typeof takeKey = (key, caret) => {
    let isTaken = true
    reportingRefusal(events, () => void (isTaken = !pointers.isDragging && takeKey(key, caret)))
    return isTaken
  }
  commands.add(containerCommands(editor))
  commands.takeKey = (key) => !text.current.get() && guarded(key)
  text.takeKeys((key, _, caret) => guarded(key, caret))

  // Search and the lists can lead into a folded branch. A colleague who folds one moves the selection out of it.
  selection.current.listen(({ only, ids }, before) => {
    if (!only?.laid?.isHidden) return
    const isChosen = ids !== before?.ids
    clock.after(0, () => {
      if (selection.now.ids !== ids) return
      if (isChosen && editable.get()) unfoldTo(board, only)
      else
        selection.set(
          board.search(only).filter((shape) => isTopic(shape) && shape.x === only.x && shape.y === only.y),
        )
      if (isChosen) selection.now.shapes.forEach((shape) => view.reveal(shape))
    })
  })
}
