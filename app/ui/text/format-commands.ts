import type { Node } from 'prosemirror-model'
import { TextSelection, type Command, type EditorState, type Transaction } from 'prosemirror-state'
import { isListed, isVerbatim, type BlockFormat, type LetterFormat } from '../../core/board/text/paragraphs'
import { blockOf, formatOf, lineAttributes, markFor, schema, type FormatName } from './schema'

type Block = BlockFormat['block']

/** A command from what it does to a transaction. It does not apply if that gives false. */
export function command(change: (tr: Transaction, state: EditorState) => unknown): Command {
  return (state, dispatch) => {
    const { tr } = state
    if (change(tr, state) === false) return false
    dispatch?.(tr)
    return true
  }
}

export function setLine(tr: Transaction, position: number, format: BlockFormat): Transaction {
  const line = tr.doc.nodeAt(position)
  for (const [name, value] of Object.entries(lineAttributes(format)))
    if (line?.attrs[name] !== value) tr.setNodeAttribute(position, name, value)
  return tr
}

function selectedLines({ doc, selection }: EditorState): (BlockFormat & { position: number })[] {
  const lines: (BlockFormat & { position: number })[] = []
  doc.nodesBetween(selection.from, selection.to, (line, position) => {
    lines.push({ ...blockOf(line), position })
    return false
  })
  return lines
}

/** The block of the first selected line. */
export const selectedBlock = (state: EditorState): BlockFormat => selectedLines(state)[0] ?? {}

/** The formats that all the selected letters have, or that the next letter will have. */
export function selectedFormat({ doc, selection, storedMarks }: EditorState): LetterFormat {
  if (selection.empty) return formatOf(storedMarks ?? selection.$from.marks())
  let shared: Node['marks'] | undefined
  doc.nodesBetween(selection.from, selection.to, ({ isText, marks }) => {
    if (isText) shared = shared?.filter((mark) => mark.isInSet(marks)) ?? marks
  })
  return formatOf(shared ?? [])
}

/** The letters that have a format without a gap around a position, with the value that it has there. */
export function stretchAround(
  doc: Node,
  position: number,
  name: FormatName,
): { from: number; to: number; value?: string } | null {
  const at = doc.resolve(position)
  const type = schema.marks[name]
  const mark = type.isInSet(at.nodeBefore?.marks ?? []) ?? type.isInSet(at.nodeAfter?.marks ?? [])
  if (!mark || at.depth === 0) return null
  let [from, to] = [at.start(), at.end()]
  at.parent.forEach(({ marks, nodeSize }, offset) => {
    const start = at.start() + offset
    if (mark.isInSet(marks)) return
    if (start < position) from = start + nodeSize
    else to = Math.min(to, start)
  })
  return { from, to, value: mark.attrs.value }
}

/** Null takes the format away. */
export const setFormat = (name: FormatName, value: string | true | null): Command =>
  command((tr, { selection: { empty, from, to } }) => {
    if (empty) return value ? tr.addStoredMark(markFor(name, value)) : tr.removeStoredMark(schema.marks[name])
    return value ? tr.addMark(from, to, markFor(name, value)) : tr.removeMark(from, to, schema.marks[name])
  })

export const toggleFormat =
  (name: FormatName, value: string | true = true): Command =>
  (state, dispatch) =>
    setFormat(name, selectedFormat(state)[name] ? null : value)(state, dispatch)

/** With nothing selected it changes the link at the caret, or else writes the address itself. */
export const setLink = (link: string | null): Command =>
  command((tr, { doc, selection }) => {
    const { from, to } = (selection.empty && stretchAround(doc, selection.from, 'link')) || selection
    if (!link) return tr.removeMark(from, to, schema.marks.link)
    return from < to
      ? tr.addMark(from, to, markFor('link', link))
      : tr.insert(from, schema.text(link, [markFor('link', link)]))
  })

export const isBlock = ({ block }: BlockFormat, wanted: Block): boolean =>
  (block === 'done' ? 'todo' : block) === wanted

export const toggleBlock = (block: Block): Command =>
  command((tr, state) => {
    const lines = selectedLines(state)
    const isOn = lines.every((line) => isBlock(line, block))
    for (const line of lines)
      if (isOn || !isBlock(line, block)) setLine(tr, line.position, isOn ? {} : { ...line, block })
  })

export const clearFormatting = command((tr, state) => {
  for (const { position } of selectedLines(state)) setLine(tr, position, {})
  tr.removeMark(state.selection.from, state.selection.to).setStoredMarks([])
})

/** Gives all the lines of the block of code at the caret a language. */
export const setLanguage = (language: string): Command =>
  command((tr, { doc, selection }) => {
    const { from, to } = blockAround(doc, selection.from)
    doc.nodesBetween(from, to, (_, position) => (setLine(tr, position, { block: 'code', language }), false))
  })

/** The neighbouring lines that are of one kind with the line at a position. */
export function blockAround(doc: Node, position: number): { from: number; to: number } {
  const at = doc.resolve(Math.max(1, position))
  let [from, to] = [at.before(1), at.after(1)]
  for (let index = at.index(0) - 1; doc.maybeChild(index)?.sameMarkup(at.parent); index--)
    from -= doc.child(index).nodeSize
  for (let index = at.index(0) + 1; doc.maybeChild(index)?.sameMarkup(at.parent); index++)
    to += doc.child(index).nodeSize
  return { from, to }
}

export const indentBy = (step: 1 | -1): Command =>
  command((tr, state) => {
    const lines = selectedLines(state)
    if (lines[0]?.block === 'code' && state.selection.empty && step > 0) return tr.insertText('  ')
    const items = lines.filter(isListed)
    for (const item of items)
      setLine(tr, item.position, { ...item, indent: Math.max(0, (item.indent ?? 0) + step) })
    return items.length > 0
  })

export const toggleTick = (position?: number): Command =>
  command((tr, { doc, selection }) => {
    const at = doc.resolve(Math.max(1, position ?? selection.from))
    const line = blockOf(at.parent)
    return (
      isBlock(line, 'todo') &&
      setLine(tr, at.before(1), { ...line, block: line.block === 'todo' ? 'done' : 'todo' })
    )
  })

const outdented = (line: BlockFormat): BlockFormat =>
  line.indent ? { ...line, indent: line.indent - 1 } : {}

/** Backspace at the start of a heading, an item or a block takes that away before it joins two lines. */
export const liftLine = command((tr, { doc, selection: { empty, $from } }) => {
  const line = blockOf($from.parent)
  if (!empty || $from.parentOffset > 0 || !line.block) return false
  const isWithinBlock = isVerbatim(line) && doc.maybeChild($from.index(0) - 1)?.sameMarkup($from.parent)
  return !isWithinBlock && setLine(tr, $from.before(), outdented(line))
})

/** A list or a block goes on in the next line. Enter on an empty line at its end leaves it. */
export const newLine = command((tr, { doc, storedMarks, selection }) => {
  const kept = storedMarks ?? selection.$from.marks()
  const { $from } = tr.deleteSelection().selection
  const { parent, parentOffset } = $from
  const line = blockOf(parent)
  const goesOn = isVerbatim(line) && doc.maybeChild($from.index(0) + 1)?.sameMarkup(parent)
  const isEmpty = !parent.textContent.trim()
  if (isEmpty && line.block && !goesOn)
    return setLine(tr.delete($from.start(), $from.end()), $from.before(), outdented(line))
  const isHeading = line.block?.startsWith('heading')
  const fresh: BlockFormat = isHeading ? {} : { ...line, block: line.block === 'done' ? 'todo' : line.block }
  const isAtStart = parentOffset === 0 && !isEmpty
  tr.split($from.pos, 1, [{ type: parent.type, attrs: lineAttributes(isAtStart ? line : fresh) }])
  if (isAtStart) setLine(tr, $from.before(), fresh)
  const indentation = line.block === 'code' && /^\s+/.exec(parent.textContent.slice(0, parentOffset))?.[0]
  if (indentation) tr.insertText(indentation)
  return tr.ensureMarks(kept.filter(({ type }) => !type.spec.code && type.name !== 'link'))
})

/** At the end of a line, the right arrow steps out of code or a formula. */
export const stepOut = command((tr, state) => {
  const { empty, $from } = state.selection
  const { code, math } = selectedFormat(state)
  if (!empty || $from.parentOffset < $from.parent.content.size || !(code || math)) return false
  return tr.removeStoredMark(schema.marks.code).removeStoredMark(schema.marks.math)
})

export const selectAllLetters = command((tr) =>
  tr.setSelection(TextSelection.create(tr.doc, 1, tr.doc.content.size - 1)),
)
