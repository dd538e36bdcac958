import { equalityDeep } from 'lib0/function'
import { t } from '../language/translate'
import { fieldsOf, placementOf, valuesOf } from './document/record'
import { type ShapeStore } from './document/shape-store'
import { EditError } from './edit-error'
import { kindOf } from './kinds'
import { asChosen } from './placement'
import type { Shape, ShapePatch } from './shape'
import { spliceOf } from './text/letters'
import { inferredReplacement } from './text/replacement'

const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= 1e-6 * Math.max(1, Math.abs(a))

/** A drawn shape with a patch laid over it. A length that the patch does not change stays the one that was chosen. */
function placedAfter(drawn: Shape, patch: ShapePatch): object {
  if (!drawn.chosen) return placementOf(drawn, patch)
  const target = { ...drawn }
  for (const name in patch)
    if (valuesOf(patch)[name] !== undefined) valuesOf(target)[name] = valuesOf(patch)[name]
  const [across, down] = [target.width / drawn.width, target.height / drawn.height]
  const isScaled = isNear(across, down)
  const chosen = {
    width: isScaled || isNear(across, 1) ? drawn.chosen.width * across : target.width,
    height: isScaled || isNear(down, 1) ? drawn.chosen.height * down : target.height,
  }
  return placementOf(asChosen({ ...target, chosen }))
}

/** The fields of a patch that a shape does not have already. Throws for one that can never change. */
export function changedFields(store: ShapeStore, drawn: Shape, patch: ShapePatch): string[] {
  const fields = fieldsOf(drawn)
  return Object.keys(patch).filter((name) => {
    const [field, value] = [fields.get(name), valuesOf(patch)[name]]
    if (!field || value === undefined) return false
    // A tie to a shape that is gone is drawn as none, and would take hold again if that shape came back.
    const mayBeHidden = value === null && valuesOf(drawn)[name] === null && field.storage !== 'content'
    const known = valuesOf((mayBeHidden && store.read(drawn.id)) || drawn)[name]
    if (typeof value === 'object' ? equalityDeep(value, known) : value === known) return false
    if (field.storage !== 'fixed') return true
    throw new EditError(
      t('The “{field}” of a shape cannot be changed, so nothing was changed.', { field: name }),
    )
  })
}

/** Writes the fields that differ, so that an unchanged field cannot beat someone's change to it. */
export function writePatch(
  store: ShapeStore,
  drawn: Shape,
  patch: ShapePatch,
  names = changedFields(store, drawn, patch),
): void {
  const { id } = drawn
  const fields = fieldsOf(drawn)
  let isMoved = false
  for (const name of names) {
    const [field, value] = [fields.get(name), valuesOf(patch)[name]]
    if (field?.storage === 'separate') store.writeField(id, name, field.store ? field.store(value) : value)
    // An end that is let go stays where it is drawn, and so does a text, which is placed by the side that it aligns to.
    const isPinned = name === 'start' || name === 'end' || (name === 'align' && !!kindOf(drawn).isBareText)
    isMoved ||= isPinned || field?.storage === 'placement'
  }
  if (isMoved) writePlacement(store, drawn, patch)
  if (patch.text !== undefined && names.includes('text'))
    store.texts.splice(id, spliceOf(drawn.letters ?? [], inferredReplacement(drawn.text, patch.text)))
  if (patch.runs !== undefined && (names.includes('runs') || names.includes('text')))
    store.writeRuns(id, patch.runs)
  if (patch.comments && names.includes('comments')) store.threads.write(id, patch.comments)
}

export function writePlacement(store: ShapeStore, drawn: Shape, patch: ShapePatch = {}): void {
  store.writeField(drawn.id, 'placement', placedAfter(drawn, patch))
}

/** Makes a stored shape what it once was. Both are as stored, since two that are drawn alike can differ. */
export function writeEarlier(store: ShapeStore, stored: Shape, earlier: Shape): void {
  const { id } = stored
  for (const [name, { storage }] of fieldsOf(stored)) {
    const value = valuesOf(earlier)[name]
    if (storage === 'separate' && !equalityDeep(value, valuesOf(stored)[name]))
      store.writeField(id, name, value)
  }
  const placement = placementOf(earlier)
  if (!equalityDeep(placement, placementOf(stored))) store.writeField(id, 'placement', placement)
  const isReworded = earlier.text !== stored.text
  if (isReworded) store.revertText(id, earlier.text, earlier.letters)
  if (isReworded || !equalityDeep(earlier.runs, stored.runs)) store.writeRuns(id, earlier.runs)
  store.threads.write(id, earlier.comments)
}
