import { boundsOfBox } from '../../core/board/geometry/bounds'
import { clamp, type Point } from '../../core/board/geometry/point'
import { isTopic } from '../../core/board/kinds'
import type { Shape } from '../../core/board/shape'
import type { KeyInput } from '../input/events'
import type { Parts } from '../parts'
import type { Caret } from '../text-editing'
import { addCard, isCard, laidIn, stepCard } from './cards'
import {
  addLine,
  cellsOfLines,
  countOf,
  moveLines,
  openTable,
  resizeLines,
  selectBlock,
  type OpenTable,
  type Spot,
} from './table'
import { addSibling, addTopic, parentOf, shiftTopic, stepTopic, topicToward } from './topics'

const HEADINGS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
}
const RESIZE_STEP = 10

/** Takes the keys that mean something of their own in a table, a column or a mind map. `caret` is given while typing. */
export function containerKeys(parts: Parts): (key: KeyInput, caret?: Caret) => boolean {
  const { board, selection, text, view, editable } = parts
  /** The corner of a block that stays as Shift and the arrows move the other. */
  let anchor: Spot = [0, 0]

  function showSelected(types: boolean): void {
    const { only } = selection.now
    if (only) view.reveal(boundsOfBox(only))
    if (only && types) text.start(only)
  }

  function goTo({ table, grid }: OpenTable, [row, column]: Spot, types: boolean): void {
    text.finish()
    selectBlock(parts, table, [clamp(row, 0, countOf(grid, 0) - 1), clamp(column, 0, countOf(grid, 1) - 1)])
    showSelected(types)
  }

  /** Tab goes along the row and on to the next. Typed in the last cell, it adds a row. */
  function tab(open: OpenTable, step: number, types: boolean): boolean {
    const { grid, from } = open
    const across = countOf(grid, 1)
    const next = from[0] * across + from[1] + step
    const isPastEnd = next >= grid.length * across
    if (isPastEnd && types) {
      text.finish()
      addLine(parts, { ...open, from: [0, 0] }, 0, grid.length)
      showSelected(true)
    } else if (next < 0 || isPastEnd) return types
    else goTo(open, [Math.floor(next / across), next % across], types)
    return true
  }

  function stretchBlock({ table, grid, from, to }: OpenTable, { x, y }: Point): void {
    const isCorner = ([0, 1] as const).every(
      (axis) => anchor[axis] === from[axis] || anchor[axis] === to[axis],
    )
    if (!isCorner) anchor = from
    const far = (axis: 0 | 1, step: number): number =>
      clamp(from[axis] + to[axis] - anchor[axis] + step, 0, countOf(grid, axis) - 1)
    selectBlock(parts, table, anchor, [far(0, y), far(1, x)])
  }

  function inTable(open: OpenTable, { key, shift, mod }: KeyInput, caret?: Caret): boolean {
    const { grid, from, to, table, isWhole } = open
    const [heading, types] = [HEADINGS[key], !!caret]
    if (isWhole) return key === 'Enter' && !mod && (goTo(open, [0, 0], false), true)
    if (key === 'Tab' && !mod) return tab(open, shift ? -1 : 1, types)
    if (key === 'Escape' && !types && board.mayChange(table)) return (selection.set([table]), true)
    if (key === 'Enter' && types && !shift && !mod)
      return (goTo(open, [from[0] + 1, from[1]], from[0] + 1 < grid.length), true)
    if (!heading) return false
    const [axis, step] = [heading.x ? 1 : 0, heading.x + heading.y] as const
    if (caret) {
      const { length } = selection.now.only?.text ?? ''
      const isAtEdge = caret.start === caret.end && caret.start === (step < 0 ? 0 : length)
      const isOneLine = (selection.now.only?.label?.lines.length ?? 1) === 1
      if (shift || mod || !(isAtEdge || (!axis && isOneLine))) return false
    }
    if (!mod) {
      if (shift) stretchBlock(open, heading)
      else goTo(open, [from[0] + heading.y, from[1] + heading.x], types)
    } else if (!editable.get() || !board.mayChange(table)) return false
    else if (!shift) moveLines(parts, open, axis, step < 0 ? from[axis] - 1 : to[axis] + 2)
    else {
      const cells = cellsOfLines(grid, axis, from[axis], to[axis])
      resizeLines(parts, cells, axis, (size) => size + step * RESIZE_STEP, selection.now.ids)
    }
    return true
  }

  function onTopic(topic: Shape, { key, shift, mod }: KeyInput, types: boolean): boolean {
    const [heading, canChange] = [HEADINGS[key], editable.get() && board.mayChange(topic)]
    const parent = parentOf(board, topic)
    if (
      types &&
      parent &&
      !topic.text &&
      laidIn(board, topic).length === 0 &&
      /^(Enter|Escape|Backspace)$/.test(key)
    ) {
      // An empty topic is how a run of new ones ends.
      text.finish()
      board.edit((edit) => edit.remove([topic.id]), { mergeKey: topic.id })
      selection.set([laidIn(board, parent).findLast(({ order }) => order < topic.order) ?? parent])
    } else if (key === 'Tab' && shift && parent) {
      text.finish()
      selection.set([parent])
    } else if (key === 'Tab' && !shift && !mod && canChange) addTopic(parts, topic)
    else if (key === 'Enter' && !shift && !mod && canChange) addSibling(parts, topic)
    else if (!heading || types || shift) return false
    else if (!mod) selection.set([topicToward(board, topic, heading) ?? topic])
    else if (canChange && heading.y) stepTopic(parts, topic, heading.y)
    else if (canChange) shiftTopic(parts, topic, heading.x)
    if (!text.current.get()) showSelected(false)
    return true
  }

  function onCard(card: Shape, { key, shift, mod }: KeyInput, types: boolean): boolean {
    const [heading, column] = [HEADINGS[key], board.get(card.frame ?? '')]
    if (!editable.get() || !column || (shift && !types)) return false
    if (types ? key === 'Tab' : mod && heading) addCard(parts, column, card)
    else if (heading && !types && !mod && board.mayChange(card)) stepCard(parts, card, heading.x, heading.y)
    else return false
    return true
  }

  return (key, caret) => {
    const { only } = selection.now
    if (key.alt) return false
    const open = openTable(parts)
    if (open) return inTable(open, key, caret)
    if (only && isTopic(only)) return onTopic(only, key, !!caret)
    return !!only && isCard(only) && onCard(only, key, !!caret)
  }
}
