import type * as Y from 'yjs'

/** The layout of the document that this release writes. It reads every earlier one. */
export const FORMAT = 2

// A key for each format, since of two values written at once the lower could win.
const formatsOf = (doc: Y.Doc): Y.Map<unknown> => doc.getMap('formats')

/** Whether a later release has written in a document. This one might misread it, so it must not write. */
export const hasLaterFormat = (doc: Y.Doc): boolean =>
  [...formatsOf(doc).keys()].some((format) => Number(format) > FORMAT)

export function markFormat(doc: Y.Doc): void {
  if (!formatsOf(doc).has(String(FORMAT))) formatsOf(doc).set(String(FORMAT), true)
}
