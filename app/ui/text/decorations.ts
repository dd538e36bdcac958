import type { Node } from 'prosemirror-model'
import { Decoration, DecorationSet } from 'prosemirror-view'
import { FORMULA_MARGIN, metricsOf } from '../../core/board/text/block-metrics'
import { fontFamily, type MeasureText } from '../../core/board/text/fonts'
import type { Span, TextBlock, TextDrawing, TextLine } from '../../core/board/text/lines'
import { lettersOf } from '../../core/board/text/wrap'
import { blockOf, schema } from './schema'

/** A length in ems of the text's own size, whatever the size of the element that it is used on. */
const ems = (count: number): string => `calc(${count} * var(--em))`

function paragraphStyle(node: Node, line: TextLine, opens: boolean, closes: boolean): string {
  if (!line.format) return ''
  const { scale, isBold, isMono, inset, outset, padding } = metricsOf({
    ...blockOf(node),
    block: line.format.block,
  })
  return (
    `font-size:${scale}em;text-align:${line.format.align};font-weight:${isBold ? 700 : 400};` +
    `padding-block:${ems(opens ? padding : 0)} ${ems(closes ? padding : 0)};padding-inline:${ems(inset)} ${ems(outset)};` +
    (isMono ? `font-family:${fontFamily('mono')}` : '')
  )
}

/** The room for a formula, which is drawn under the editor. */
function formulaRoom({ formula, fontSize, width }: Span, em: number): string {
  const [above = 0, below = 0] = [formula?.ascent, formula?.descent].map(
    (part = 0) => ((part + FORMULA_MARGIN) * fontSize) / em,
  )
  return `--width:${ems(width / em)};--height:${ems(above + below)};--drop:${ems(-below)}`
}

/**
 * Makes the browser set the letters as the layout has. No line may wrap within itself, and each ends where it may
 * wrap, so the browser's own rules for breaking lines have nothing left to decide.
 */
export function decorationsFor(
  doc: Node,
  block: TextBlock,
  drawing: TextDrawing,
  paint: string,
  measure: MeasureText,
): DecorationSet {
  const all: Decoration[] = []
  const paints = new Map(drawing.words.map((words) => [words.from, words.paint]))
  let next = 0
  doc.forEach((node, position, index) => {
    const [start, size] = [position - index, node.content.size]
    const add = (from: number, to: number, attributes: Record<string, string>): void => {
      const end = Math.min(to, start + size)
      if (end > from) all.push(Decoration.inline(from + index + 1, end + index + 1, attributes))
    }
    const lines: TextLine[] = []
    for (let line = block.lines[next]; line && line.from <= start + size; line = block.lines[++next])
      lines.push(line)
    const [first] = lines
    // A formula of several lines has one line of the layout.
    if (!first)
      return void all.push(Decoration.node(position, position + node.nodeSize, { style: 'display:none' }))
    const isVerbatim = node.attrs.block === 'code' || node.attrs.block === 'math'
    const joins = (other: Node | null, line?: TextLine): boolean =>
      isVerbatim && !!line && !!other?.sameMarkup(node)
    const opens = !joins(doc.maybeChild(index - 1), first)
    const closes = !!first.format?.spans[0]?.formula || !joins(doc.maybeChild(index + 1), block.lines[next])
    const style = paragraphStyle(node, first, opens, closes)
    all.push(Decoration.node(position, position + node.nodeSize, { style, dir: first.rtl ? 'rtl' : 'ltr' }))

    for (const [at, { from, text, format }] of lines.entries()) {
      const [end, following] = [from + text.length, lines[at + 1]]
      const tail = following?.from === end ? end - (lettersOf(text.slice(-24)).at(-1)?.length ?? 0) : end
      if (lines.length > 1) add(from, tail, { class: 'unbroken' })
      add(tail, end, { class: 'breakable' })
      // Browsers count the spaces at a paragraph's end when they align it, and the layout does not.
      const spaces = following ? '' : node.textContent.slice(end - start)
      if (spaces && (format?.align ?? block.align) !== 'start')
        add(start + size - 1, start + size, { style: `margin-inline-end:${-measure(spaces, block.font)}em` })
      for (const span of format?.spans ?? []) {
        const [to, own = paint] = [span.from + span.text.length, paints.get(span.from)]
        if (own !== paint) add(span.from, to, { style: `color:${own}` })
        // A table's header is bold without being marked so.
        const isMarked = schema.marks.bold.isInSet(node.nodeAt(span.from - start)?.marks ?? [])
        if (span.format.bold && !isMarked) add(span.from, to, { class: 'bold' })
        if (span.format.code && format?.block === 'math') add(span.from, to, { class: 'source' })
        if (!span.formula) continue
        add(span.from, to, { class: 'typeset' })
        add(span.from, span.from + (lettersOf(span.text.slice(0, 24))[0]?.length ?? 1), {
          class: 'room',
          style: formulaRoom(span, block.fontSize),
        })
      }
    }
  })
  return DecorationSet.create(doc, all)
}
