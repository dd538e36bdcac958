import type { Board } from '../../core/board/board'
import { withContent } from '../../core/board/containers'
import { around, boundsOfBox, containsPoint } from '../../core/board/geometry/bounds'
import { translation } from '../../core/board/geometry/matrix'
import { add, subtract, type Point } from '../../core/board/geometry/point'
import { isTopic, kindOf } from '../../core/board/kinds'
import { TOPIC } from '../../core/board/kinds/topic'
import { newId } from '../../core/board/new-id'
import { middleOf } from '../../core/board/placement'
import { isPlaced, LIMITS, type Shape } from '../../core/board/shape'
import { t } from '../../core/language/translate'
import type { Pointer } from '../input/events'
import type { Parts } from '../parts'
import type { Drag } from '../tools/tool'
import { laidIn, ordersAt, putAt } from './cards'

const MOST_LEVELS = LIMITS.topicDepth

export const parentOf = (board: Board, topic: Shape): Shape | undefined =>
  isPlaced(topic) ? board.get(topic.frame ?? '') : undefined

/** Which way a topic's branch grows: 1 to the right, and -1 to the left. */
export const sideOf = ({ laid }: Shape): 1 | -1 => ((laid?.stem?.x ?? 0) > 0 ? -1 : 1)

/** The topics below one, on one side if it is the middle of the map. */
export const branchesOf = (board: Board, parent: Shape, side: number): Shape[] =>
  laidIn(board, parent).filter((child) => isPlaced(parent) || sideOf(child) === side)

function requireRoom({ events }: Parts, depth: number): boolean {
  if (depth >= MOST_LEVELS)
    events.emit('refused', t('A mind map can be {limit} levels deep.', { limit: MOST_LEVELS }))
  return depth < MOST_LEVELS
}

/** Adds a topic below another, last or after one of its own, ready to be typed in. */
export function addTopic(parts: Parts, parent: Shape, after?: Shape, side?: number): void {
  const { board, text, view } = parts
  if (!requireRoom(parts, (parent.laid?.depth ?? 0) + 1)) return
  text.finish()
  const others = laidIn(board, parent)
  const at = after ? others.findIndex(({ id }) => id === after.id) + 1 : others.length
  // The first three go to the right, and later ones to the emptier side.
  const isRightFull = others.length > 2 && others.filter(({ onLeft }) => onLeft).length * 2 < others.length
  const onLeft = !isPlaced(parent) && (after?.onLeft ?? (side ? side < 0 : isRightFull))
  const { type, font, fontSize, x, y } = parent
  const id = newId()
  board.edit(
    (edit) => {
      edit.update(parent.id, { folded: false })
      const [order] = ordersAt(edit, others, at, 1)
      edit.add([
        { id, type, x, y, ...kindOf(parent).firstSize, font, fontSize, frame: parent.id, order, onLeft },
      ])
    },
    { mergeKey: id },
  )
  for (const added of board.getMany([id])) {
    view.reveal(boundsOfBox(added))
    text.start(added)
  }
}

/** The middle of a map has no siblings, so it gets a child. */
export function addSibling(parts: Parts, topic: Shape): void {
  const parent = parentOf(parts.board, topic)
  addTopic(parts, parent ?? topic, parent && topic)
}

export const canFold = (board: Board, topic: Shape): boolean =>
  isPlaced(topic) && laidIn(board, topic).length > 0

export function toggleFold({ board }: Parts, topic: Shape): void {
  board.edit((edit) => edit.update(topic.id, { folded: !topic.folded }))
}

/** Opens the branches that hide a topic. */
export function unfoldTo(board: Board, topic: Shape): void {
  board.edit((edit) => {
    for (let above = parentOf(board, topic); above; above = parentOf(board, above))
      edit.update(above.id, { folded: false })
  })
}

/** The topic that an arrow key leads to: towards the middle, away from it, or along its siblings. */
export function topicToward(board: Board, topic: Shape, { x, y }: Point): Shape | undefined {
  const parent = parentOf(board, topic)
  if (y) {
    const siblings = parent ? branchesOf(board, parent, sideOf(topic)) : []
    return siblings[siblings.indexOf(topic) + y]
  }
  if (parent && x !== sideOf(topic)) return parent
  return topic.folded && parent ? undefined : branchesOf(board, topic, x)[0]
}

/** Moves a branch past the sibling above (-1) or below (1). */
export function stepTopic({ board }: Parts, topic: Shape, down: number): void {
  const [parent, passed] = [parentOf(board, topic), topicToward(board, topic, { x: 0, y: down })]
  if (!parent || !passed) return
  const others = laidIn(board, parent).filter((other) => other !== topic)
  putAt(board, [topic], parent, others.indexOf(passed) + (down > 0 ? 1 : 0))
}

/** Moves a branch a level out, below the sibling above it, or a level in. A main branch changes sides instead. */
export function shiftTopic(parts: Parts, topic: Shape, across: number): void {
  const { board } = parts
  const parent = parentOf(board, topic)
  if (!parent) return
  const [above, outer] = [topicToward(board, topic, { x: 0, y: -1 }), parentOf(board, parent)]
  if (across === sideOf(topic)) {
    if (above && fitsBelow(parts, topic, above)) putAt(board, [topic], above, Infinity)
  } else if (outer)
    putAt(board, [topic], outer, laidIn(board, outer).indexOf(parent) + 1, { onLeft: across > 0 })
  else board.edit((edit) => edit.update(topic.id, { onLeft: across < 0 }))
}

function fitsBelow(parts: Parts, topic: Shape, parent: Shape): boolean {
  const levelsOf = (one: Shape): number =>
    1 + laidIn(parts.board, one).reduce((most, child) => Math.max(most, levelsOf(child)), 0)
  return requireRoom(parts, (parent.laid?.depth ?? 0) + levelsOf(topic))
}

/** The topic that a branch would hang from, if it were dropped at a point. Far from all, it becomes a map of its own. */
function parentAt(board: Board, point: Point, lifted: ReadonlySet<string>, em: number): Shape | undefined {
  const near = board.search(around(point, 12 * em)).filter((shape) => isTopic(shape) && !lifted.has(shape.id))
  const under = near.find((topic) => containsPoint(boundsOfBox(topic), point))
  if (under) return under
  const offers = near.flatMap((topic) => {
    const middle = middleOf(topic)
    const clearX = Math.abs(point.x - middle.x) - topic.width / 2
    const clearY = Math.max(0, Math.abs(point.y - middle.y) - topic.height / 2)
    const parent = parentOf(board, topic)
    // Just above or below a topic means beside it, and beyond its end means below it.
    if (parent && clearX <= em) return clearY < 4 * em ? { parent, cost: clearY } : []
    const isBeyond = !parent || Math.sign(point.x - middle.x) === sideOf(topic)
    const cost = Math.max(0, clearX - TOPIC.reach * em) + clearY + em
    return isBeyond && cost < 9 * em ? { parent: topic, cost } : []
  })
  return offers.sort((a, b) => a.cost - b.cost)[0]?.parent
}

/** Carries a branch, with its line drawn to the topic that it would hang from. */
export function branchDrag(parts: Parts, topic: Shape, first: Pointer): Drag {
  const { board, toolOverlay } = parts
  const branch = withContent(board, [topic])
  const all = new Set(branch.map(({ id }) => id))
  const below = new Set([...all].filter((id) => id !== topic.id))
  let [point, parent] = [first.point, parentOf(board, topic)]
  const corner = (): Point => add(topic, subtract(point, first.point))
  const sideAt = (above: Shape): number =>
    isPlaced(above) ? sideOf(above) : point.x < middleOf(above).x ? -1 : 1
  return {
    move(pointer) {
      point = pointer.point
      parent = parentAt(board, point, all, topic.fontSize)
      // A whole map joins another only when it is dropped right on a topic.
      if (!isPlaced(topic) && parent && !containsPoint(boundsOfBox(parent), point)) parent = undefined
      const joint = parent && { x: parent.x + (sideAt(parent) > 0 ? parent.width : 0), y: middleOf(parent).y }
      const laid = topic.laid && { ...topic.laid, stem: joint && subtract(joint, corner()) }
      const draft = board.preview({ ...topic, ...corner(), laid, frame: null })
      const matrix = translation(subtract(point, first.point))
      toolOverlay.set({
        busy: true,
        lifted: { ids: below, matrix },
        drafts: draft ? [draft] : [],
        targets: parent ? [parent] : [],
        cursor: 'move',
        gesture: { kind: 'transform', ids: [topic.id], bounds: boundsOfBox(topic), matrix },
      })
    },
    release() {
      const above = parent && board.get(parent.id)
      if (!above) {
        const mergeKey = Symbol()
        if (isPlaced(topic)) board.edit((edit) => edit.update(topic.id, { frame: null }), { mergeKey })
        return board.edit((edit) => edit.update(topic.id, corner()), { mergeKey })
      }
      if (!fitsBelow(parts, topic, above)) return
      const side = sideAt(above)
      const others = laidIn(board, above).filter(({ id }) => id !== topic.id)
      const isOnIt = containsPoint(boundsOfBox(above), point)
      const next = others.findIndex((other) => sideOf(other) === side && middleOf(other).y > point.y)
      putAt(board, [topic], above, isOnIt || next < 0 ? others.length : next, {
        onLeft: !isPlaced(above) && side < 0,
      })
    },
  }
}
