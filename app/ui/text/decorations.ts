import type { Node } from 'prosemirror-model'
import { Plugin } from 'prosemirror-state'
import { Decoration, DecorationSet } from 'prosemirror-view'
import { FORMULA_MARGIN, metricsOf } from '../../core/board/text/block-metrics'
import { fontFamily, type MeasureText } from '../../core/board/text/fonts'
import type { Span, TextBlock, TextLine } from '../../core/board/text/lines'
import { graphemesOf, lettersOf } from '../../core/board/text/wrap'
import { cutsBetween, topOf, type LineRange } from './near-lines'
import { blockOf, schema } from './schema'

/** A length in ems of the text's own size, whatever the size of the element that it is used on. */
const ems = (count: number): string => `calc(${count} * var(--em))`

const lastLetterOf = (text: string): string => graphemesOf(text).containing(text.length - 1)?.segment ?? ''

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
  readonly lines: LineRange
  readonly attributes: Record<string, string>
}

/** What holds for the whole text. */
export interface Setting {
  readonly block: TextBlock
  readonly near: readonly LineRange[]
  readonly paint: string
  /** The colours of spans, by where they start. */
  readonly paints: ReadonlyMap<number | null, string>
  readonly measure: MeasureText
}

const isAmong = (near: readonly LineRange[], index: number): boolean =>
  near.some(([from, to]) => index >= from && index < to)

/** The height of some lines. */
function heightOf({ lines, y, height, fontSize }: TextBlock, from: number, to: number): string {
  const [top = 0, bottom = 0] = [lines[from], lines[to]].map((line) => (line ? topOf(line) : y + height))
  return ems((bottom - top) / fontSize)
}

/** The paragraphs that have a near line. The others take no room, so the next one keeps that as its margin. */
function paragraphsIn(doc: Node, { block, near }: Setting): Paragraph[] {
  const paragraphs: Paragraph[] = []
  let [next, shownUpTo] = [0, 0]
  doc.forEach((node, position, index) => {
    const [start, from] = [position - index, next]
    while ((block.lines[next]?.from ?? Infinity) <= start + node.content.size) next++
    const [first, lines] = [block.lines[from], [from, next] as const]
    // A formula of several lines has one line of the layout.
    if (!first || from === next) {
      if (isAmong(near, from - 1))
        paragraphs.push({ node, position, start, lines, attributes: { style: 'display:none' } })
      return
    }
    if (!near.some((range) => range[0] < next && range[1] > from)) return
    const isVerbatim = node.attrs.block === 'code' || node.attrs.block === 'math'
    const joins = (other: Node | null, line?: TextLine): boolean =>
      isVerbatim && !!line && !!other?.sameMarkup(node)
    const opens = !joins(doc.maybeChild(index - 1), first)
    const closes = !!first.format?.spans[0]?.formula || !joins(doc.maybeChild(index + 1), block.lines[next])
    const style =
      (from > shownUpTo ? `margin-top:${heightOf(block, shownUpTo, from)};` : '') +
      paragraphStyle(node, first, opens && isAmong(near, from), closes && isAmong(near, next - 1))
    const attributes = { class: 'near', style, dir: first.rtl ? 'rtl' : 'ltr' }
    paragraphs.push({ node, position, start, lines, attributes })
    shownUpTo = next
  })
  return paragraphs
}

/**
 * Makes the browser set the letters as the layout has. No line may wrap within itself, and each ends where it may
 * wrap, so the browser's own rules for breaking lines have nothing left to decide.
 */
function lineDecorations(paragraph: Paragraph, setting: Setting): Decoration[] {
  const { node, position, start, lines } = paragraph
  const { block, near, paints, paint, measure } = setting
  const [size, shift] = [node.content.size, position + 1 - start]
  const all: Decoration[] = []
  const add = (from: number, to: number, attributes: Record<string, string>): void => {
    const end = Math.min(to, start + size)
    if (end > from) all.push(Decoration.inline(from + shift, end + shift, attributes))
  }

  /** Far lines are boxes that the browser need not lay out again. A mark cuts a box, and the rest takes no room. */
  function addFar(first: number, past: number): void {
    const end = past < lines[1] ? (block.lines[past]?.from ?? 0) : start + size
    const cuts = cutsBetween(node.textContent, (block.lines[first]?.from ?? 0) - start, end - start)
    let top = first
    for (const [index, from] of cuts.entries()) {
      const to = cuts[index + 1] ?? end - start
      const piece = node.childAfter(from)
      let [marked, bottom] = [Math.min(to, piece.offset + (piece.node?.nodeSize ?? 0)), top]
      while (bottom < past && (block.lines[bottom]?.from ?? 0) < start + to) bottom++
      if (bottom === top) marked = from
      add(start + from, start + marked, {
        class: 'far',
        style: `width:100%;height:${heightOf(block, top, bottom)}`,
      })
      add(start + marked, start + to, { class: 'far' })
      top = bottom
    }
  }

  function addNear({ from, text, format }: TextLine, following?: TextLine): void {
    const end = from + text.length
    const tail = following?.from === end ? end - lastLetterOf(text).length : end
    if (lines[1] - lines[0] > 1) add(from, tail, { class: 'unbroken' })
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

  for (let at = lines[0]; at < lines[1];) {
    const line = isAmong(near, at) && block.lines[at]
    const past = line ? at + 1 : Math.min(lines[1], near.find(([from]) => from > at)?.[0] ?? Infinity)
    if (line) addNear(line, past < lines[1] ? block.lines[past] : undefined)
    else addFar(at, past)
    at = past
  }
  return all
}

/** The paragraph that an input method is composing in. A change to its lines would end that. */
interface Composing {
  readonly node: Node
  readonly before: DecorationSet
}

export function decorated(doc: Node, setting: Setting, composing?: Composing): DecorationSet {
  const all = paragraphsIn(doc, setting).flatMap((paragraph) => {
    const { node, position, attributes } = paragraph
    const end = position + node.nodeSize
    const inside =
      node === composing?.node
        ? composing.before.find(position + 1, end - 1, ({ isParagraph }) => !isParagraph)
        : lineDecorations(paragraph, setting)
    return [Decoration.node(position, end, attributes, { isParagraph: true }), ...inside]
  })
  return DecorationSet.create(doc, all)
}
