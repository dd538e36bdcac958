import { describe, expect, test } from 'vitest'
import * as Y from 'yjs'
import { IDLE } from '../../../app/core/board/activity'
import { Board } from '../../../app/core/board/board'
import { translation } from '../../../app/core/board/geometry/matrix'
import { pointAt } from '../../../app/core/board/placement'
import { Arranger } from '../../../app/render/arrangement'
import { Handover, HANDOVER_MILLISECONDS } from '../../../app/render/handover'
import { EMPTY_OVERLAY } from '../../../app/render/overlay'
import { Ghosts } from '../../../app/render/peers/ghosts'
import { uncropped } from '../../../app/render/stand-ins'

const box = (id, x = 0) => ({ id, type: 'rectangle', x, y: 0, width: 50, height: 50 })

function boardOf(...shapes) {
  const board = new Board(new Y.Doc(), { measure: (text) => text.length / 2 })
  board.edit((edit) => edit.add(shapes))
  return board
}

describe('a drag', () => {
  const dragging = (x) => ({
    ...EMPTY_OVERLAY,
    lifted: { ids: new Set(['a']), matrix: translation({ x, y: 0 }) },
  })
  const pile = Array.from({ length: 100 }, (_, index) => box(`pile${index}`, 1000))

  test('keeps a shape at its own depth where few others are near', () => {
    const board = boardOf(box('a'), box('b'))
    const { inPlace, lifted } = new Arranger(board).arrange(dragging(10))
    expect(lifted).toBeNull()
    expect(inPlace).toMatchObject([{ id: 'a', x: 10, order: board.get('a').order }])
  })

  test('floats until something is in front of it', () => {
    const arranger = new Arranger(boardOf(box('a'), box('b', 200)))
    const floats = (x) => arranger.arrange(dragging(x)).lifted !== null
    expect([10, 190, 400].map(floats)).toEqual([true, false, false])
  })

  test('floats from when it meets a crowd until it ends', () => {
    const arranger = new Arranger(boardOf(box('a'), box('b'), ...pile))
    const floats = (overlay) => arranger.arrange(overlay).lifted !== null
    expect([dragging(10), dragging(1000), dragging(10), EMPTY_OVERLAY, dragging(10)].map(floats)).toEqual([
      false,
      true,
      true,
      false,
      false,
    ])
  })
})

describe('live ink', () => {
  const mine = { id: 'stroke', item: 'ink', isRemote: false }
  const theirs = { ...mine, isRemote: true }

  function setUp() {
    const stored = new Set()
    const handover = new Handover((id) => stored.has(id))
    return { stored, shows: (...frame) => handover.update(...frame).length > 0 }
  }

  test('stays until the tiles show its shape', () => {
    const { stored, shows } = setUp()
    shows([mine], true, 0)
    stored.add('stroke')
    expect([shows([], false, 10), shows([], false, 5000), shows([], true, 5010)]).toEqual([true, true, false])
  })

  test('goes at once when it is cancelled', () => {
    const { shows } = setUp()
    expect([shows([mine], true, 0), shows([], false, 10)]).toEqual([true, false])
  })

  test('from a peer waits briefly for a shape that never comes', () => {
    const { shows } = setUp()
    shows([theirs], true, 0)
    expect([shows([], true, 10), shows([], true, 10 + HANDOVER_MILLISECONDS)]).toEqual([true, false])
  })

  test('from a peer is not shown twice when its shape comes first', () => {
    const { stored, shows } = setUp()
    shows([theirs], true, 0)
    stored.add('stroke')
    expect([shows([theirs], true, 10), shows([theirs], false, 20)]).toEqual([false, false])
  })
})

test('a peer’s ghost goes when their move arrives ahead of the end of their gesture', () => {
  const board = boardOf(box('a'))
  const ghosts = new Ghosts(board)
  const bounds = { minX: 0, minY: 0, maxX: 50, maxY: 50 }
  const ghostsAt = (x) => {
    const gesture = { kind: 'transform', ids: ['a', 'unknown'], bounds, matrix: translation({ x, y: 0 }) }
    return ghosts.of([{ id: 'peer', activity: { ...IDLE, gesture } }]).moving
  }
  expect(ghostsAt(90)).toMatchObject([{ id: 'a', x: 90 }])
  board.edit((edit) => edit.update('a', { x: 100 }))
  expect(ghostsAt(100)).toEqual([])
})

test('the whole of a turned, flipped picture lies under the part that its crop shows', () => {
  const image = { blob: 'a'.repeat(43), width: 400, height: 200 }
  const crop = { x: 0.1, y: 0.5, width: 0.5, height: 0.25 }
  const board = boardOf({ ...box('a', 30), type: 'image', image, crop, angle: 0.7, flipX: true })
  const corner = pointAt(uncropped(board, board.get('a')), { x: 0.4, y: 0.5 })
  const { x, y } = pointAt(board.get('a'), { x: 0, y: 0 })
  expect(corner).toEqual({ x: expect.closeTo(x), y: expect.closeTo(y) })
})
