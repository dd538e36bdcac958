import * as v from 'valibot'
import { isRecord } from '../../board/document/field'
import { newId } from '../../board/new-id'

/** The size that Excalidraw gives a box that has none. */
const DEFAULT_SIDE = 100

const Labelled = v.object({ label: v.looseObject({ text: v.string() }) })
const Target = v.object({ id: v.string() })
const bindingTo = (end: unknown): unknown => (v.is(Target, end) ? { elementId: end.id } : null)

/**
 * Scripts write elements in a shorthand: a `label` within its container, and an arrow's `start` and `end` by id.
 * This gives the elements that such a one stands for.
 */
export function spelledOut(raw: unknown): unknown[] {
  if (!isRecord(raw) || !(raw.label || raw.start || raw.end)) return [raw]
  const { x, y, strokeColor, groupIds, frameId, isDeleted } = raw
  const id = typeof raw.id === 'string' && raw.id ? raw.id : newId()
  const element = {
    width: DEFAULT_SIDE,
    height: raw.type === 'arrow' || raw.type === 'line' ? 0 : DEFAULT_SIDE,
    ...raw,
    id,
    startBinding: raw.startBinding ?? bindingTo(raw.start),
    endBinding: raw.endBinding ?? bindingTo(raw.end),
  }
  if (!v.is(Labelled, raw)) return [element]
  const inherited = { x, y, strokeColor, groupIds, frameId, isDeleted }
  const centred = { textAlign: 'center', verticalAlign: 'middle' }
  return [element, { ...inherited, ...centred, ...raw.label, type: 'text', id: newId(), containerId: id }]
}
