import { InputRule, inputRules } from 'prosemirror-inputrules'
import type { Mark, ResolvedPos } from 'prosemirror-model'
import type { Transaction } from 'prosemirror-state'
import { linkFromTyping, safeLink } from '../../core/board/link'
import { isListed, isVerbatim, type BlockFormat } from '../../core/board/text/paragraphs'
import { command, selectedFormat, setLine } from './format-commands'
import { blockOf, markFor, schema } from './schema'

const FENCE = /^(?:```([\w+#-]*)|\$\$) ?$/
/** Code or a formula has been begun and not yet closed. */
const OPEN_SOURCE = /`[^`]*$|\$[^\s\d$][^$]*$/

const fenced = ([source, language]: RegExpMatchArray): BlockFormat =>
  source.startsWith('$') ? { block: 'math' } : { block: 'code', language: language?.toLowerCase() }

/** Enter after three backticks or two dollar signs opens a block. Within one it closes that. */
export const openFence = command((tr, { selection: { empty, $from } }) => {
  const found = empty && $from.depth > 0 && FENCE.exec($from.parent.textContent)
  if (!found) return false
  return setLine(
    tr.delete($from.start(), $from.end()),
    $from.before(),
    isVerbatim(blockOf($from.parent)) ? {} : fenced(found),
  )
})

type Change = (tr: Transaction, found: RegExpMatchArray, from: ResolvedPos, to: number) => Transaction | null

/** A rule for one typed key. It leaves alone what is typed in code, over a selection, or many letters at once. */
function rule(pattern: RegExp, change: Change): InputRule {
  return new InputRule(pattern, (state, found, from, to) => {
    const { code, math } = selectedFormat(state)
    const start = state.doc.resolve(from)
    const isSource = code || math || isVerbatim(blockOf(start.parent))
    const isOneKey = state.selection.empty && found[0].length - (to - from) <= 1
    return isSource || !isOneKey ? null : change(state.tr, found, start, to)
  })
}

function lineRule(
  pattern: RegExp,
  read: (found: RegExpMatchArray, at: ResolvedPos) => BlockFormat | null,
): InputRule {
  return rule(pattern, (tr, found, from, to) => {
    const format = from.parentOffset === 0 && read(found, from)
    return format
      ? setLine(tr.delete(from.pos, to), from.before(), { ...blockOf(from.parent), ...format })
      : null
  })
}

/** The pattern's first group is the opening marker, and its second the words. Only the markers are deleted. */
function wrapRule(pattern: RegExp, markOf: (found: RegExpMatchArray) => Mark | null): InputRule {
  return rule(pattern, (tr, found, from, to) => {
    const [mark, opening = '', words = ''] = [markOf(found), found[1], found[2]]
    const before = from.parent.textContent.slice(0, from.parentOffset)
    if (!mark || (!mark.type.spec.code && OPEN_SOURCE.test(before))) return null
    const [start, end] = [from.pos + opening.length, from.pos + opening.length + words.length]
    const { code, math } = schema.marks
    if ([code, math].some((type) => tr.doc.rangeHasMark(from.pos, start, type))) return null
    const around = from.marks()
    return tr
      .delete(end, to)
      .addMark(start, end, mark)
      .delete(from.pos, start)
      .setStoredMarks(mark.type.removeFromSet(around))
  })
}

const linkMark = (link: string | null): Mark | null => (link ? markFor('link', link) : null)

/** A year that starts a sentence is no list. */
function numbered([, digits]: RegExpMatchArray, at: ResolvedPos): BlockFormat | null {
  const above = at.doc.maybeChild(at.index(0) - 1)
  return digits === '1' || (above && isListed(blockOf(above))) ? { block: 'number' } : null
}

export const markdownRules = inputRules({
  rules: [
    lineRule(/^# $/, () => ({ block: 'heading1' })),
    lineRule(/^## $/, () => ({ block: 'heading2' })),
    lineRule(/^### $/, () => ({ block: 'heading3' })),
    lineRule(/^[-*] $/, () => ({ block: 'bullet' })),
    lineRule(/^(\d{1,3})[.)] $/, numbered),
    lineRule(/^\[ ?\] $/, () => ({ block: 'todo' })),
    lineRule(/^\[x\] $/i, () => ({ block: 'done' })),
    lineRule(/^(?:```([\w+#-]*)|\$\$) $/, fenced),
    rule(/^\$\$([^$]+)\$\$$/, (tr, [, source = ''], from, to) => {
      if (from.parentOffset > 0 || to < from.end()) return null
      setLine(tr.delete(from.pos + 2 + source.length, to).delete(from.pos, from.pos + 2), from.before(), {
        block: 'math',
      })
      return tr.split(from.pos + source.length, 1, [{ type: schema.nodes.line }])
    }),
    wrapRule(/(\$\$)([^$]+)\$\$$/, () => markFor('math')),
    // A range of prices, such as $5-$10, is no formula.
    wrapRule(/(?<![\w$\\])(\$)(?!\d[\d.,]*\w?[^\w!}]\$)([^\s$](?:[^$]*[^\s$(])?)\$$/, () => markFor('math')),
    wrapRule(/(?<!`)(`)([^`]+)`$/, () => markFor('code')),
    wrapRule(/(?<![\w*])(\*\*|__)([^\s*_](?:(?:(?!\1).)*[^\s*_])?)\1$/, () => markFor('bold')),
    wrapRule(/(?<![\w*])([*_])([^\s*_](?:(?:(?!\1).)*[^\s*_])?)\1$/, () => markFor('italic')),
    wrapRule(/(~~)([^\s~](?:[^~]*[^\s~])?)~~$/, () => markFor('strike')),
    wrapRule(/(?<![\w=])(==)([^\s=](?:[^=]*[^\s=])?)==$/, () => markFor('highlight', 'yellow')),
    wrapRule(/(\[)([^[\]]+)\]\(([^\s()]*[.:][^\s()]+)\)$/, ([, , , address = '']) =>
      linkMark(linkFromTyping(address)),
    ),
    rule(/(https?:\/\/\S*[^\s.,;:!?)])[.,;:!?)]* $/, (tr, [whole, address = ''], from, to) => {
      const mark = linkMark(safeLink(address))
      if (whole.length > to - from.pos) tr.insertText(' ')
      return mark && tr.addMark(from.pos, from.pos + address.length, mark)
    }),
  ],
})
