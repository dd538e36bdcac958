import { equalityDeep } from 'lib0/function'
import type { Node } from 'prosemirror-model'
import { Plugin } from 'prosemirror-state'
import { Decoration, DecorationSet } from 'prosemirror-view'
import { FORMULA_MARGIN, metricsOf } from '../../core/board/text/block-metrics'
import { fontFamily, type MeasureText } from '../../core/board/text/fonts'
import type { Span, TextBlock, TextDrawing, TextLine } from '../../core/board/text/lines'
import { graphemes, lettersOf } from '../../core/board/text/wrap'
import { blockOf, schema } from './schema'

/** A length in ems of the text's own size, whatever the size of the element that it is used on. */
const ems = (count: number): string => `calc(${count} * var(--em))`

const lastLetterOf = (text: string): string =>
  graphemes.segment(text).containing(text.length - 1)?.segment ?? ''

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

/** Marks the paragraph that an input method would compose in. */
export const currentParagraph = new Plugin({
  props: {
    decorations: ({ doc, selection: { $from } }) =>
      $from.depth > 0
        ? DecorationSet.create(doc, [Decoration.node($from.before(), $from.after(), { class: 'current' })])
        : null,
  },
})

/** A paragraph of the editor, with its share of the layout. */
interface Paragraph {
  readonly node: Node
  readonly position: number
  /** Where it starts in the text. */
  readonly start: number
  readonly lines: readonly TextLine[]
  readonly attributes: Record<string, string>
}

/** What holds for the whole text. */
interface Setting {
  readonly block: TextBlock
  readonly paint: string
  /** The colours of spans, by where they start. */
  readonly paints: ReadonlyMap<number | null, string>
  readonly measure: MeasureText
}

function paragraphsIn(doc: Node, block: TextBlock): Paragraph[] {
  const paragraphs: Paragraph[] = []
  let next = 0
  doc.forEach((node, position, index) => {
    const start = position - index
    const lines: TextLine[] = []
    for (
      let line = block.lines[next];
      line && line.from <= start + node.content.size;
      line = block.lines[++next]
    )
      lines.push(line)
    const [first] = lines
    // A formula of several lines has one line of the layout.
    if (!first)
      return void paragraphs.push({ node, position, start, lines, attributes: { style: 'display:none' } })
    const isVerbatim = node.attrs.block === 'code' || node.attrs.block === 'math'
    const joins = (other: Node | null, line?: TextLine): boolean =>
      isVerbatim && !!line && !!other?.sameMarkup(node)
    const opens = !joins(doc.maybeChild(index - 1), first)
    const closes = !!first.format?.spans[0]?.formula || !joins(doc.maybeChild(index + 1), block.lines[next])
    const attributes = { style: paragraphStyle(node, first, opens, closes), dir: first.rtl ? 'rtl' : 'ltr' }
    paragraphs.push({ node, position, start, lines, attributes })
  })
  return paragraphs
}

/** All that a paragraph's decorations depend on, apart from its node and its place. */
function lookOf({ start, lines, attributes }: Paragraph, { block, paint, paints }: Setting): unknown[] {
  const look: unknown[] = [attributes.style, attributes.dir, block.align, block.font, block.fontSize, paint]
  for (const { from, text, width, format } of lines) {
    look.push(from - start, text.length, width)
    for (const span of format?.spans ?? [])
      look.push(span.from - start, paints.get(span.from), span.format.bold, span.format.code, span.formula)
  }
  return look
}

/**
 * Makes the browser set the letters as the layout has. No line may wrap within itself, and each ends where it may
 * wrap, so the browser's own rules for breaking lines have nothing left to decide.
 */
function decorationsOf(paragraph: Paragraph, setting: Setting): Decoration[] {
  const { node, position, start, lines } = paragraph
  const { block, paint, paints, measure } = setting
  const [size, shift] = [node.content.size, position + 1 - start]
  const spec = { node, look: lookOf(paragraph, setting) }
  const all = [Decoration.node(position, position + node.nodeSize, paragraph.attributes, spec)]
  const add = (from: number, to: number, attributes: Record<string, string>): void => {
    const end = Math.min(to, start + size)
    if (end > from) all.push(Decoration.inline(from + shift, end + shift, attributes))
  }
  for (const [at, { from, text, format }] of lines.entries()) {
    const [end, following] = [from + text.length, lines[at + 1]]
    const tail = following?.from === end ? end - lastLetterOf(text).length : end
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
  return all
}

/** Brings decorations up to date with a layout. In a long text, those of the paragraphs that look the same are kept. */
export function redecorated(
  before: DecorationSet,
  doc: Node,
  block: TextBlock,
  { words }: TextDrawing,
  paint: string,
  measure: MeasureText,
): DecorationSet {
  const paints = new Map(words.filter((one) => one.paint !== paint).map((one) => [one.from, one.paint]))
  const setting = { block, paint, paints, measure }
  const known = new Map(
    before.find(undefined, undefined, ({ node }) => node).map(({ from, spec }) => [from, spec]),
  )
  const paragraphs = paragraphsIn(doc, block)
  const changed = paragraphs.filter((paragraph) => {
    const spec = known.get(paragraph.position)
    return spec?.node !== paragraph.node || !equalityDeep(spec.look, lookOf(paragraph, setting))
  })
  const made = (some: Paragraph[]): Decoration[] => some.flatMap((one) => decorationsOf(one, setting))
  // Taking many away costs more than starting afresh.
  if (changed.reduce((sum, { node }) => sum + node.nodeSize, 0) > doc.content.size / 2)
    return DecorationSet.create(doc, made(paragraphs))
  const stale = changed.flatMap(({ node, position }) => {
    const end = position + node.nodeSize
    return before.find(position, end).filter(({ from, to }) => from < end && to > position)
  })
  return before.remove(stale).add(doc, made(changed))
}
