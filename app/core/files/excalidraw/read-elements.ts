import * as v from 'valibot'
import { isValid } from '../../board/document/record'
import { isRecord } from '../../board/document/field'
import { newId } from '../../board/new-id'
import type { Point } from '../../board/geometry/point'
import { firstOf, lastOf } from '../../board/geometry/polyline'
import { isFrame, kindOf } from '../../board/kinds'
import { safeLink } from '../../board/link'
import { pointsOf, shareAt } from '../../board/placement'
import { LIMITS, type Binding, type ShapeInput, type Writable } from '../../board/shape'
import { STAND_IN_STYLE, type FileShape } from '../drawing'
import { tally, type Notices } from '../notices'
import { Refusal } from '../refusal'
import { LineFields, readElement, type Element } from './element'
import { extrasIn } from './extras'
import { iconIn } from './icons'
import { shapesOf, turnedBoxOf } from './read-shapes'
import { wordsIn } from './read-styles'
import { spelledOut } from './shorthand'

const HOLDS_LABEL = new Set(['rectangle', 'diamond', 'ellipse', 'arrow', 'stickynote'])

interface Match {
  readonly element: Element
  readonly shape: Writable<FileShape>
}

function drawnAs(element: Element, notices: Notices): ShapeInput[] {
  try {
    const icon = iconIn(element.raw)
    const shapes = icon ? [{ ...icon, ...turnedBoxOf(element) }] : shapesOf(element)
    if (shapes) return shapes
  } catch (error) {
    // Faults in Excalidraw have left lines of absurd length in real drawings, and it drops them too.
    if (!(error instanceof Refusal) || (error.reason !== 'coordinates' && error.reason !== 'points'))
      throw error
    tally(notices, error.reason)
    return []
  }
  tally(notices, 'standIn')
  return [{ ...STAND_IN_STYLE, ...turnedBoxOf(element), text: element.link?.slice(0, 200) ?? '' }]
}

function matchesOf(element: Element, notices: Notices): Match[] {
  const shapes = drawnAs(element, notices)
  const link = element.link ? safeLink(element.link) : null
  if (element.link && !link) tally(notices, 'link')
  if (element.type === 'image' && element.roundness) tally(notices, 'squared')
  const groups = shapes.length > 1 ? [newId(), ...element.groupIds] : element.groupIds
  const shared = {
    locked: element.locked,
    link,
    groups: groups.slice(-LIMITS.groupDepth),
  }
  return shapes.map((shape) => {
    const opacity = Math.min(1, element.opacity / 100 / (kindOf(shape).opacity ?? 1))
    const extras = shape === shapes.at(-1) && extrasIn(element.raw, shape)
    return { element, shape: Object.assign(shape, shared, extras, { id: newId(), opacity }) }
  })
}

/** Moves each label into its container, and returns the text shapes that are so used up. */
function mergeLabels(matches: readonly Match[], byId: ReadonlyMap<string, Match>): Set<FileShape> {
  // A label may be linked from either side alone.
  const claimedBy = new Map<unknown, string>()
  for (const { element } of matches) {
    for (const bound of element.boundElements) if (isRecord(bound)) claimedBy.set(bound.id, element.id)
  }
  const merged = new Set<FileShape>()
  for (const { element, shape } of matches) {
    if (element.type !== 'text') continue
    const { containerId, shown, typed, color, style } = wordsIn(element)
    const containerName = containerId ?? claimedBy.get(element.id)
    const holder = containerName === undefined ? undefined : byId.get(containerName)
    if (!holder || !HOLDS_LABEL.has(holder.element.type) || holder.shape.text) continue
    const container = holder.shape
    const textColor = color === container.stroke ? 'none' : color
    Object.assign(container, style, { text: typed, textColor, link: container.link ?? shape.link })
    if (container.points && shown !== typed) container.wrappedText = shown
    merged.add(shape)
  }
  return merged
}

/** Ties an end to the very spot where it was drawn, which holds for Excalidraw's bindings of every age. */
function bindingTo(target: FileShape | undefined, end: Point): Binding | null {
  if (!target || target.points || target.ink) return null
  const { x = 0, y = 0, width = 0, height = 0, angle = 0 } = target
  const binding = { shape: target.id, anchor: shareAt({ x, y, width, height, angle }, end), exact: true }
  return width > 0 && height > 0 && isValid('start', binding) ? binding : null
}

function bindArrow({ element, shape }: Match, find: (id?: string | null) => FileShape | undefined): void {
  const { startBinding, endBinding } = v.parse(LineFields, element.raw)
  const points = pointsOf({ x: shape.x ?? 0, y: shape.y ?? 0, points: shape.points ?? null })
  shape.start = bindingTo(find(startBinding?.elementId), firstOf(points))
  shape.end = bindingTo(find(endBinding?.elementId), lastOf(points))
}

/** The shapes for a scene's elements, with new ids, and tied to each other as the elements were. */
export function readElements(elements: readonly unknown[], notices: Notices): FileShape[] {
  const matches = elements.flatMap(spelledOut).flatMap((raw) => {
    if (isRecord(raw) && raw.isDeleted) return []
    const element = readElement(raw)
    if (!element) tally(notices, 'unreadable')
    return element ? matchesOf(element, notices) : []
  })
  // Of elements with one id, the first keeps it.
  const byId = new Map(matches.toReversed().map((match) => [match.element.id, match]))
  const labels = mergeLabels(matches, byId)
  const find = (id?: string | null): FileShape | undefined => {
    const shape = id ? byId.get(id)?.shape : undefined
    return shape && labels.has(shape) ? undefined : shape
  }
  for (const match of matches) {
    const frame = find(match.element.frameId)
    if (frame && isFrame(frame) && !isFrame(match.shape)) match.shape.frame = frame.id
    if (match.element.type === 'arrow') bindArrow(match, find)
  }
  return matches.map(({ shape }) => shape).filter((shape) => !labels.has(shape))
}
