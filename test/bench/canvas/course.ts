import { SCREEN } from '../browser/profile'
import { boundsOf, extentOf } from '../drawings'
import { elbowBetween } from '../everyday'
import { PLAIN } from '../scene'

export const VIEWS = ['fitted', '100 %'] as const
export type View = (typeof VIEWS)[number]

/** What Meshboard's "zoom to fit" leaves around a board. The peers are given the same view. */
const FIT_MARGIN = 76
/** The side of a box to drag, and how far it is from the middle, in pixels of the view that it is for. */
const GRIPS = { fitted: { side: 60, away: 150 }, '100 %': { side: 130, away: 110 } }
const TIED_ARROWS = 4

export interface Course {
  /** The content of an `.excalidraw` file, or an everyday board. */
  readonly scene: object
  readonly middle: { x: number; y: number }
  readonly zooms: Record<View, number>
  /** The bounds of the shapes, from the middle. */
  readonly boxes: { left: number; top: number; right: number; bottom: number }[]
  /** How far right of the middle the lone box is, on the board. The group's box is as far left. */
  readonly grips: Record<View, number>
  readonly groupSize: number
}

/**
 * Adds filled boxes to a scene for a pointer to find: for each view a lone one, and one in a group with the
 * shapes nearest the middle. The lone ones are halfway up the stack, so they pass under other shapes.
 */
export function courseOn({ elements, ...file }, groupSize: number): Course {
  const bounds = new Map(elements.map((it) => [it, boundsOf(it)]))
  const { left, top, right, bottom } = extentOf([...bounds.values()])
  const middle = { x: (left + right) / 2, y: (top + bottom) / 2 }
  const room = (length: number) => length - 2 * FIT_MARGIN
  const fit = Math.min(room(SCREEN.width) / (right - left), room(SCREEN.height) / (bottom - top), 1)
  const zooms = { fitted: fit, '100 %': 1 }
  const grips = { fitted: GRIPS.fitted.away / fit + 200, '100 %': GRIPS['100 %'].away }

  function grip(view: View, direction: number) {
    const side = GRIPS[view].side / zooms[view]
    const place = { x: middle.x + direction * grips[view] - side / 2, y: middle.y - side / 2 }
    const id = `grip ${view} ${direction}`
    return {
      ...PLAIN,
      ...place,
      id,
      type: 'rectangle',
      width: side,
      height: side,
      backgroundColor: '#a5d8ff',
    }
  }
  const lone = VIEWS.map((view) => grip(view, 1))
  const isOverLone = (it) => {
    const box = bounds.get(it)
    return lone.some(
      ({ x, y, width }) => box.right > x && box.left < x + width && box.bottom > y && box.top < y + width,
    )
  }
  const farness = (it) => Math.hypot(it.x - middle.x, it.y - middle.y)
  const [under, others] = [elements.filter(isOverLone), elements.filter((it) => !isOverLone(it))]
  const nearest = others.toSorted((a, b) => farness(a) - farness(b))
  // Some are left out, for the lone boxes to pass under.
  const grouped = new Set(nearest.filter((_, at) => at % 50 > 0).slice(0, Math.max(0, groupSize - 2)))
  const group = groupSize > 0 ? [...grouped, ...VIEWS.map((view) => grip(view, -1))] : []
  const rest = others.filter((it) => !grouped.has(it))
  const half = rest.length >> 1
  // A group's members are neighbours in the stacking order, which the order of the list then gives.
  const stack = [...under, ...rest.slice(0, half), ...lone, ...rest.slice(half)].concat(
    group.map((it) => ({ ...it, groupIds: ['group'] })),
  )
  const boxes = [...bounds.values()].map((box) => ({
    left: box.left - middle.x,
    top: box.top - middle.y,
    right: box.right - middle.x,
    bottom: box.bottom - middle.y,
  }))
  // In a diagram, the box that is dragged has arrows to take along.
  const [, dragged] = lone
  const boxesToTie = nearest.filter(({ type, x }) => type === 'box' && x > dragged.x + 2 * dragged.width)
  const arrows = boxesToTie.slice(0, TIED_ARROWS).map((box) => elbowBetween(dragged, box))
  const scene = { ...file, elements: [...stack, ...arrows].map((it) => ({ ...it, index: undefined })) }
  return { scene, middle, zooms, boxes, grips, groupSize: group.length }
}
