import { equalityDeep } from 'lib0/function'
import type { Node } from 'prosemirror-model'
import type { EditorState } from 'prosemirror-state'
import { kindOf } from '../../core/board/kinds'
import type { Shape } from '../../core/board/shape'
import type { MeasureText } from '../../core/board/text/fonts'
import type { TextBlock } from '../../core/board/text/lines'
import type { Editing } from '../../editor/text-editing'
import { blockAround, setLine, stretchAround } from './format-commands'
import { contentOf, docFrom, markFor } from './schema'

/** Where the editor's lines go. It is the board's own layout, unless the editor shows something that it does not. */
export interface FieldLayout {
  readonly shape: Shape
  readonly block: TextBlock
}

/** The formula that the caret is in or next to shows its source. One that has just been closed does not. */
function withSourceOpen({ doc, tr, selection, storedMarks }: EditorState): Node {
  const { $head, $anchor, empty } = selection
  if ($head.parent.attrs.block === 'math') {
    const { from, to } = blockAround(doc, $head.pos)
    if ($anchor.pos > from && $anchor.pos < to)
      doc.nodesBetween(from, to, (_, position) => (setLine(tr, position, { block: 'code' }), false))
    return tr.doc
  }
  const formula = stretchAround(doc, $head.pos, 'math')
  const isClosed = empty && storedMarks && !markFor('math').isInSet(storedMarks)
  if (!formula || isClosed || selection.from < formula.from || selection.to > formula.to) return doc
  return tr.addMark(formula.from, formula.to, markFor('code')).doc
}

export function layOutField(
  state: EditorState,
  { shape, block }: Editing,
  measure: MeasureText,
): FieldLayout {
  let doc = withSourceOpen(state)
  const last = doc.lastChild
  // An empty last line needs a letter to be laid out as the heading or the item that it is about to be.
  if (last?.attrs.block && last.content.size === 0)
    doc = doc.copy(
      doc.content.replaceChild(doc.childCount - 1, last.copy(docFrom({ text: '\u200b' }).child(0).content)),
    )
  if (doc.eq(docFrom(shape, state.doc))) return { shape, block }
  const content = contentOf(doc)
  const isAsStored = content.text === shape.text && equalityDeep(content.runs, contentOf(docFrom(shape)).runs)
  const own = isAsStored ? undefined : kindOf(shape).layOut?.({ ...shape, ...content }, measure)
  return own ? { shape: { ...shape, ...content, ...own.box }, block: own.label } : { shape, block }
}
