import { topic } from '../../board/kinds/arranged'
import { newId } from '../../board/new-id'
import { LIMITS } from '../../board/shape'
import { t } from '../../language/translate'
import { looseDrawing, type Drawing } from '../drawing'
import { FILE_LIMITS } from '../limits'
import { Refusal } from '../refusal'
import { readCopiedHtml } from './copied-html'
import type { Transfer } from './transfer'

/** An item of a list. It belongs to the nearest one before it that is indented less. */
export interface Item {
  readonly text: string
  readonly indent: number
}

const BULLET = /^([-–*+•◦▪▫■●○‣⁃·]|\d{1,3}[.)])\s+/
/** Code is indented too, and so are a check list and a page of Markdown. Those are meant as text. */
const NOT_A_TOPIC = /^(#{1,6} |```|\[[ x]\] )|\t/i
const CODE = /[{}=<>]|[;:]$|\w\(|^["']/
/** With more main branches than this, half of them go to the left. */
const MOST_ON_ONE_SIDE = 3

function itemsOfText(text: string): Item[] {
  const lines = text.split(/[\r\n]+/).filter((line) => line.trim())
  const items = lines.map((line) => ({
    text: line.trim().replace(BULLET, ''),
    indent: line.slice(0, line.length - line.trimStart().length).replaceAll('\t', '    ').length,
  }))
  const bare = lines.map((line) => line.trim()).filter((line) => !BULLET.test(line))
  // A list has a bullet on every line, or on none, apart from a title.
  const isList = bare.length <= 1 || (bare.length === lines.length && !bare.some((line) => CODE.test(line)))
  if (!isList || items.some((item) => NOT_A_TOPIC.test(item.text))) return []
  if (!items.some(({ indent }) => indent > (items[0]?.indent ?? 0))) return []
  const isTitled = bare.length === 1 && bare[0] === lines[0]?.trim()
  return items.map((item, index) => (isTitled && index === 0 ? { ...item, indent: -1 } : item))
}

/** The items of what was pasted, if it is an indented list and nothing else. */
export function readOutline({ text, html }: Transfer): Item[] | null {
  const { items, depths, prose, rows } = readCopiedHtml(html)
  if (rows.length > 0) return null
  const listed =
    items.length > 0 && !prose
      ? items.map((text, at) => ({ text, indent: depths[at] ?? 0 }))
      : itemsOfText(text)
  return listed.length > 2 && listed.some(({ indent }) => indent > (listed[0]?.indent ?? 0)) ? listed : null
}

/** A mind map of a list. If the list starts with no one item that holds the rest, the map gets a middle of its own. */
export function mindMapFrom(listed: readonly Item[]): Drawing {
  if (listed.length > FILE_LIMITS.pastedCells) throw new Refusal('cells')
  if (listed.some(({ text }) => text.length > LIMITS.textLength)) throw new Refusal('text')
  const hasMiddle = listed.slice(1).every(({ indent }) => indent > (listed[0]?.indent ?? 0))
  const items = hasMiddle ? listed : [{ text: t('Topic'), indent: -Infinity }, ...listed]
  const above: { id: string; indent: number }[] = []
  const shapes = items.map(({ text, indent }) => {
    while ((above.at(-1)?.indent ?? NaN) >= indent || above.length >= LIMITS.topicDepth) above.pop()
    const [id, frame] = [newId(), above.at(-1)?.id]
    above.push({ id, indent })
    return { id, type: 'topic', ...topic.firstStyle, ...topic.firstSize, text, frame, onLeft: false }
  })
  const branches = shapes.filter(({ frame }) => frame === shapes[0]?.id)
  if (branches.length > MOST_ON_ONE_SIDE)
    for (const branch of branches.slice(Math.ceil(branches.length / 2))) branch.onLeft = true
  return looseDrawing(shapes)
}
