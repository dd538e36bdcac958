import { colord } from 'colord'
import { DOMParser as LineParser, Slice, type ResolvedPos } from 'prosemirror-model'
import type { EditorProps } from 'prosemirror-view'
import { whenAssetsLoaded } from '../../core/board/drawing/pending-assets'
import { safeLink } from '../../core/board/link'
import { LIMITS } from '../../core/board/shape'
import { readMarkdown } from '../../core/board/text/markdown-reader'
import { isVerbatim, type FormattedText } from '../../core/board/text/paragraphs'
import { formattedText } from '../../core/board/text/text-block'
import type { Transfer } from '../../core/files/import/transfer'
import { selectedFormat, setLink } from './format-commands'
import { blockOf, contentOf, docFrom, schema } from './schema'

const LINES = 'p, div, li, h1, h2, h3, h4, h5, h6'
/** A page's blacks, greys and whites are its theme, and not something that its writer chose. */
const MIN_CHROMA = 40

function chosenColor(css: string): string | undefined {
  const color = colord(css)
  const { r, g, b, a } = color.toRgb()
  return a === 1 && Math.max(r, g, b) - Math.min(r, g, b) >= MIN_CHROMA ? color.toHex() : undefined
}

function markItem(item: HTMLElement): void {
  let depth = -1
  for (let list = item.closest('ul, ol'); list; list = list.parentElement?.closest('ul, ol') ?? null) depth++
  const box = [...item.querySelectorAll('input[type=checkbox]')].find((one) => one.closest('li') === item)
  const ticked = box ? String(box.hasAttribute('checked')) : item.getAttribute('aria-checked')
  const plain = item.parentElement?.matches('ol') ? 'number' : 'bullet'
  item.dataset.block = ticked === null ? plain : ticked === 'true' ? 'done' : 'todo'
  item.dataset.indent = String(depth)
  for (const paragraph of item.querySelectorAll(':scope > p, :scope > div'))
    paragraph.replaceWith(paragraph.previousSibling ? ' ' : '', ...paragraph.childNodes)
}

function splitCode(block: HTMLElement): void {
  for (const lineBreak of block.querySelectorAll('br')) lineBreak.replaceWith('\n')
  const classes = [block, block.firstElementChild, block.parentElement].map((one) => one?.className).join(' ')
  const language = /(?:language|lang|source)-([\w+#]+)/.exec(classes)?.[1] ?? ''
  const lines = block.textContent
    .replace(/\n$/, '')
    .split('\n')
    .map((text) => {
      const line = Object.assign(block.ownerDocument.createElement('pre'), { textContent: text })
      Object.assign(line.dataset, { block: 'code', language })
      return line
    })
  block.replaceWith(...lines)
}

/** Rewrites another program's HTML as the flat lines that the editor reads. Nothing in it runs or is fetched. */
function flattened(html: string): HTMLElement {
  const { body } = new DOMParser().parseFromString(html, 'text/html')
  const all = (selector: string): HTMLElement[] => [...body.querySelectorAll<HTMLElement>(selector)]
  if (body.querySelector('[data-pm-slice]')) return body
  all('pre').forEach(splitCode)
  all('li').forEach(markItem)
  for (const cell of all('td, th')) cell.append(' ')
  for (const marked of all('mark')) marked.dataset.highlight = 'yellow'
  for (const span of all('span[style]:not(a *)')) {
    const [color, highlight] = [span.style.color, span.style.backgroundColor].map(chosenColor)
    Object.assign(span.dataset, color && { color }, highlight && { highlight })
  }
  for (const lineBreak of all('br')) {
    const isLast = !lineBreak.nextSibling && lineBreak.parentElement?.matches(`body, ${LINES}`)
    if (isLast) lineBreak.remove()
    else lineBreak.dataset.ends = ''
  }
  return body
}

const parser = new LineParser(schema, [
  { tag: 'br[data-ends]', closeParent: true },
  ...LineParser.fromSchema(schema).rules,
])

/** Text counts as Markdown only if it has some formatting. Otherwise its backslashes and spaces stay. */
function readText(text: string): FormattedText {
  if (text.length > LIMITS.textLength) return { text }
  const markdown = readMarkdown(text)
  return markdown.runs ? markdown : { text }
}

/** For a paste on the board itself. Undefined if it has no formatting, or more than a text can hold. */
export async function formattedWordsIn({ text, html }: Transfer): Promise<FormattedText | undefined> {
  if (text.length > LIMITS.textLength) return undefined
  const copied = contentOf(parser.parse(flattened(html)))
  const content = copied.runs ? copied : readText(text.replace(/\r\n?/g, '\n').trim())
  // The new text's width comes from its layout.
  formattedText()
  await whenAssetsLoaded()
  return content.runs && content.runs.length <= LIMITS.runs ? content : undefined
}

/** Plain lines go on in the format of the place that they are pasted at. */
function plainSlice(text: string, at: ResolvedPos): Slice {
  const { attrs } = at.parent
  const lines = text
    .split('\n')
    .map((line) => schema.nodes.line.create(attrs, line ? schema.text(line, at.marks()) : null))
  return new Slice(schema.nodes.doc.create(null, lines).content, 1, 1)
}

export const PASTING: EditorProps = {
  clipboardParser: parser,
  transformPastedHTML: (html) => flattened(html).innerHTML,
  clipboardTextSerializer: ({ content }) => content.content.map((line) => line.textContent).join('\n'),
  clipboardTextParser(pasted, at, isPlain) {
    const text = pasted.replace(/\r\n?/g, '\n')
    const content = isPlain ? { text } : readText(text)
    return content.runs ? new Slice(docFrom(content).content, 1, 1) : plainSlice(text, at)
  },
  handlePaste(view, { clipboardData }) {
    const { state, dispatch } = view
    const { empty, $from } = state.selection
    const text = clipboardData?.getData('text/plain').replace(/\r\n?/g, '\n') ?? ''
    const { code, math } = selectedFormat(state)
    const link = !empty && !/\s/.test(text) && safeLink(text)
    if (text && (code || math || isVerbatim(blockOf($from.parent))))
      dispatch(state.tr.replaceSelection(plainSlice(text, $from)))
    else if (link) setLink(link)(state, dispatch)
    else return false
    return true
  },
}
