import { TextSelection, type EditorState, type Transaction } from 'prosemirror-state'
import type { EditorView } from 'prosemirror-view'
import type { Replacement } from '../../core/board/text/letters'
import type { FormattedText } from '../../core/board/text/paragraphs'
import type { Caret } from '../../editor/text-editing'
import { contentOf, docFrom, offsetAt, positionAt } from './schema'

export const caretOf = ({ doc, selection }: EditorState): Caret => ({
  start: offsetAt(doc, selection.from),
  end: offsetAt(doc, selection.to),
})

/** Whether the page's selection has moved, and the editor is yet to hear of it. */
export function hasUnreadSelection(view: EditorView): boolean {
  const selection = getSelection()
  if (!selection?.anchorNode || !selection.focusNode || !view.hasFocus()) return false
  const { doc, selection: known } = view.state
  const differs = (node: Node, offset: number, position: number): boolean =>
    view.dom.contains(node) && offsetAt(doc, view.posAtDOM(node, offset)) !== offsetAt(doc, position)
  return (
    differs(selection.anchorNode, selection.anchorOffset, known.anchor) ||
    differs(selection.focusNode, selection.focusOffset, known.head)
  )
}

/** What a transaction did to the letters, step by step. */
export function replacementsIn({ steps, docs, doc }: Transaction): Replacement[] {
  const replacements: Replacement[] = []
  for (const [index, step] of steps.entries()) {
    const [before = doc, after = doc] = [docs[index], docs[index + 1]]
    step.getMap().forEach((start, end) => {
      const [was, is] = [contentOf(before).text, contentOf(after).text]
      // A step can start or end between two lines, on either side of their line break.
      let [from, to] = [offsetAt(before, start), offsetAt(before, end)]
      while (from > 0 && is.slice(0, from) !== was.slice(0, from)) from--
      while (
        to < was.length &&
        (is.length - from < was.length - to || is.slice(to - was.length) !== was.slice(to))
      )
        to++
      const text = is.slice(from, is.length - (was.length - to))
      if (text || to > from) replacements.push({ from, to, text })
    })
  }
  return replacements
}

/**
 * What makes the editor show what the board has, touching only what differs. Null if it already does. `caret` is
 * where the selection has moved to, if the letters have changed.
 */
export function catchingUp(
  state: EditorState,
  content: FormattedText,
  caret: Caret | null,
): Transaction | null {
  const { doc, selection, storedMarks } = state
  let target = docFrom(content, doc)
  if (target === doc) return null
  // The board cannot hold the block of an empty last line, so a list's next item waits here for its first letter.
  if (doc.lastChild?.content.size === 0 && target.lastChild?.content.size === 0)
    target = target.copy(target.content.replaceChild(target.childCount - 1, doc.lastChild))
  const from = doc.content.findDiffStart(target.content)
  const end = from !== null && doc.content.findDiffEnd(target.content)
  if (!end) return null
  const overlap = Math.max(0, from - Math.min(end.a, end.b))
  const change = state.tr.replace(from, end.a + overlap, target.slice(from, end.b + overlap))
  const { start, end: stop } = caret ?? caretOf(state)
  const [anchor, head] = selection.anchor > selection.head ? [stop, start] : [start, stop]
  change.setSelection(
    TextSelection.create(change.doc, positionAt(change.doc, anchor), positionAt(change.doc, head)),
  )
  return change.setStoredMarks(storedMarks)
}
