import type { Node } from 'prosemirror-model'
import { TextSelection, type EditorState, type Transaction } from 'prosemirror-state'
import type { Replacement } from '../../core/board/text/letters'
import type { FormattedText } from '../../core/board/text/paragraphs'
import type { Caret } from '../../editor/text-editing'
import { docFrom, offsetAt, positionAt } from './schema'

const textOf = (doc: Node): string => doc.children.map((line) => line.textContent).join('\n')

export const caretOf = ({ doc, selection }: EditorState): Caret => ({
  start: offsetAt(doc, selection.from),
  end: offsetAt(doc, selection.to),
})

/** What a transaction did to the letters, step by step. */
export function replacementsIn({ steps, docs, doc }: Transaction): Replacement[] {
  const replacements: Replacement[] = []
  for (const [index, step] of steps.entries()) {
    const [before = doc, after = doc] = [docs[index], docs[index + 1]]
    step.getMap().forEach((start, end) => {
      const [was, is] = [textOf(before), textOf(after)]
      // A step can start or end between two lines, on either side of their line break.
      let [from, to] = [offsetAt(before, start), offsetAt(before, end)]
      while (from > 0 && !is.startsWith(was.slice(0, from))) from--
      while (to < was.length && (is.length - from < was.length - to || !is.endsWith(was.slice(to)))) to++
      const text = is.slice(from, is.length - (was.length - to))
      if (text || to > from) replacements.push({ from, to, text })
    })
  }
  return replacements
}

/**
 * Makes the editor show what the board has, touching only what differs. `caret` is where the selection has moved
 * to, if the letters have changed.
 */
export function caughtUp(state: EditorState, content: FormattedText, caret: Caret | null): EditorState {
  const { doc, selection, storedMarks } = state
  let target = docFrom(content)
  // The board cannot hold the block of an empty last line, so a list's next item waits here for its first letter.
  if (doc.lastChild?.content.size === 0 && target.lastChild?.content.size === 0)
    target = target.copy(target.content.replaceChild(target.childCount - 1, doc.lastChild))
  const from = doc.content.findDiffStart(target.content)
  const end = doc.content.findDiffEnd(target.content)
  if (from === null || !end) return state
  const overlap = Math.max(0, from - Math.min(end.a, end.b))
  const change = state.tr.replace(from, end.a + overlap, target.slice(from, end.b + overlap))
  const { start, end: stop } = caret ?? caretOf(state)
  const [anchor, head] = selection.anchor > selection.head ? [stop, start] : [start, stop]
  change.setSelection(
    TextSelection.create(change.doc, positionAt(change.doc, anchor), positionAt(change.doc, head)),
  )
  return state.apply(change.setStoredMarks(storedMarks))
}
