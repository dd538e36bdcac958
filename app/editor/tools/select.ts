import { isBindable } from '../../core/board/binding'
import { around, boundsOfBox, containsPoint } from '../../core/board/geometry/bounds'
import { distance, type Point } from '../../core/board/geometry/point'
import { notYours } from '../../core/board/guest-edit'
import { isInside, isOnLabel, shapeAt } from '../../core/board/hit-test'
import { middleOf, toLocal } from '../../core/board/placement'
import type { Shape } from '../../core/board/shape'
import { isFrame } from '../../core/board/kinds'
import { extend } from '../actions/extend'
import { brushDrag } from '../drags/brush'
import { gripDrag } from '../drags/grips'
import { moveDrag } from '../drags/move'
import { labelDrag, removePoint } from '../drags/reshape'
import { cursorFor, frameOf, gripAt, type Grip } from '../handles'
import type { Pointer } from '../input/events'
import { NO_TOOL_OVERLAY, type Parts } from '../parts'
import { holdsText } from '../text-editing'
import { openTextAt, textActionAt } from '../text-targets'
import { startText } from './text'
import { clickOrDrag, type Drag, type Tool } from './tool'

/** An empty shape larger than this on screen is an area to write in, and takes a label only near its centre. */
const MAX_LABELLED_PIXELS = 320

const OVER_SELECTION = { cursor: 'move' }

/** Picks, moves and reshapes. As `lasso` it picks by a free outline instead of a box. */
export function selectTool(parts: Parts, type: string): Tool {
  const { board, view, selection, toolOverlay, editable, tool, containers } = parts

  /** What is locked cannot be picked, so this is a guest who has reached for someone else's work. */
  const refuse = (): void => parts.events.emit('refused', notYours())

  function gripUnder({ point, reach }: Pointer): Grip | undefined {
    if (!editable.get()) return undefined
    return gripAt(selection.now, view.zoom, selection.cropping.get() !== null, point, reach)
  }

  function shapeUnder({ point, reach }: Pointer): Shape | undefined {
    const shape = shapeAt(board, point, reach * 0.75)
    // Something locked is part of the backdrop, and hides what lies beneath it.
    return shape?.locked ? undefined : shape
  }

  function isInSelection(point: Point): boolean {
    const box = frameOf(selection.now, view.zoom)
    return (
      !!box &&
      containsPoint(boundsOfBox({ x: 0, y: 0, width: box.width, height: box.height }), toLocal(box, point))
    )
  }

  function emptyShapeAround({ point, reach }: Pointer): Shape | undefined {
    return board.within(around(point, 0)).findLast((shape) => {
      if (!board.mayChange(shape) || isFrame(shape) || !isBindable(shape) || !isInside(shape, point))
        return false
      const isSmall = Math.max(shape.width, shape.height) * view.zoom < MAX_LABELLED_PIXELS
      return isSmall || distance(point, middleOf(shape)) < reach * 5
    })
  }

  function doubleClick(pointer: Pointer, grip: Grip | undefined): void {
    if (grip?.does === 'point' && selection.now.only && removePoint(board, selection.now.only, grip.index))
      return
    const shape = shapeUnder(pointer) ?? emptyShapeAround(pointer)
    if (shape && selection.enterGroupOf(shape)) return
    if (!editable.get()) return
    if (shape && !board.mayType(shape)) refuse()
    else if (shape?.image) {
      selection.set([shape])
      selection.cropping.set(shape.id)
    } else if (shape && holdsText(shape)) openTextAt(parts, shape, pointer.point)
    else startText(parts, pointer.point)
  }

  function click(pointer: Pointer, picked: readonly Shape[]): void {
    const { shapes, ids } = selection.now
    const isSelected = picked.every(({ id }) => ids.has(id))
    const pickedIds = new Set(picked.map(({ id }) => id))
    if (!pointer.shift) selection.set(picked)
    else selection.set(isSelected ? shapes.filter(({ id }) => !pickedIds.has(id)) : [...shapes, ...picked])
  }

  function drag(first: Pointer, picked: readonly Shape[]): Drag {
    const { only, shapes, ids } = selection.now
    if (only && selection.cropping.get() !== null && isInSelection(first.point))
      return gripDrag(parts, null, first)
    const isNew = picked.some(({ id }) => !ids.has(id))
    // Within the box of several shapes, a drag means them all, whatever else lies there.
    const holdsSelection = isInSelection(first.point) && (!isNew || (shapes.length > 1 && !first.shift))
    const moves = holdsSelection || (picked.length > 0 && type !== 'lasso')
    if (!moves || !editable.get()) return brushDrag(parts, first, type === 'lasso' || first.alt)
    if (isNew && !holdsSelection) selection.set(first.shift ? [...shapes, ...picked] : picked)
    if (board.isGuest.get() && !first.alt && selection.now.unlocked.length === 0) {
      refuse()
      return { move() {}, release() {} }
    }
    const line = selection.now.only
    if (line?.points && !first.alt && isOnLabel(line, toLocal(line, first.point), first.reach / 2))
      return labelDrag(parts, line, first)
    return containers.get()?.move(first) ?? moveDrag(parts, first)
  }

  return {
    press(first) {
      const grip = gripUnder(first)
      const shape = shapeUnder(first)
      // Ctrl or Cmd reaches into a group.
      const picked = !shape ? [] : first.mod ? [shape] : selection.withGroups([shape])
      const textAction = !grip && textActionAt(parts, first)
      const onClick = (): void => {
        if (textAction) return void textAction()
        const { only } = selection.now
        if (only && grip?.does === 'connect') {
          if (!first.isDouble) extend(parts, only, grip.heading)
        } else if (first.isDouble && !first.shift) doubleClick(first, grip)
        else if (!grip || first.shift) click(first, picked)
        if (selection.now.ids.size > 0) tool.set('select')
      }
      return (
        (textAction ? undefined : containers.get()?.press(first, shape, onClick)) ??
        clickOrDrag(onClick, () => (grip ? gripDrag(parts, grip, first) : drag(first, picked)))
      )
    },
    hover(pointer) {
      const cursor = containers.get()?.cursorAt(pointer) ?? (textActionAt(parts, pointer) && 'pointer')
      if (cursor) return toolOverlay.set({ cursor })
      const grip = gripUnder(pointer)
      if (grip) return toolOverlay.set({ cursor: cursorFor(grip, selection.now.box?.angle ?? 0) })
      const shape = shapeUnder(pointer)
      if (!shape) toolOverlay.set(NO_TOOL_OVERLAY)
      else if (selection.now.ids.has(shape.id))
        toolOverlay.set(editable.get() && board.mayChange(shape) ? OVER_SELECTION : NO_TOOL_OVERLAY)
      else if (toolOverlay.get().outlined?.[0] !== shape)
        toolOverlay.set({
          outlined: [shape],
          cursor: editable.get() && board.mayChange(shape) ? 'move' : undefined,
        })
    },
    leave: () => toolOverlay.set(NO_TOOL_OVERLAY),
  }
}
