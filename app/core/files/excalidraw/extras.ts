import * as v from 'valibot'
import { fieldsOf, pickRecord } from '../../board/document/record'
import type { Shape, ShapePatch } from '../../board/shape'
import type { Feature } from '../export/features'

/** The fields that Excalidraw has no place for. They travel in `customData`, which it keeps and does not show. */
const EXTRA_FIELDS = [
  'votes',
  'comments',
  'paper',
  'tags',
  'person',
  'clips',
  'page',
  'skipped',
  'covered',
  'steps',
]
export const UNSEEN_FEATURES: readonly Feature[] = ['comments', 'votes', 'authors', 'tags', 'paper']

const Marked = v.object({ customData: v.object({ meshboard: v.record(v.string(), v.unknown()) }) })

/** How a sticky note that went out as a rectangle is known again. */
export const NoteMark = v.object({
  customData: v.object({ meshboardNote: v.object({ fill: v.string(), author: v.string() }) }),
})

/** How a highlight that went out as a translucent stroke is known again. */
export const HighlightMark = v.object({
  customData: v.object({ meshboardHighlight: v.object({ stroke: v.string() }) }),
})

/** How the place of a thread, which went out as an unpainted dot, is known again. */
export const PinMark = v.object({ customData: v.object({ meshboardPin: v.literal(true) }) })

export function extrasOf(shape: Shape): { meshboard?: object } {
  const meshboard = pickRecord(shape, (_, name) => EXTRA_FIELDS.includes(name))
  return Object.keys(meshboard).length > 0 ? { meshboard } : {}
}

/** Those of an element's extras that are sound for the shape that it has become. */
export function extrasIn(raw: unknown, shape: { readonly type: string }): ShapePatch {
  if (!v.is(Marked, raw)) return {}
  const extras = Object.entries(raw.customData.meshboard)
  return Object.fromEntries(
    extras.filter(([name, value]) => EXTRA_FIELDS.includes(name) && fieldsOf(shape).get(name)?.check(value)),
  )
}
