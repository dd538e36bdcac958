import { isContainer, isFrame, isNote, isStack, isTopic, kindOf } from '../../board/kinds'
import { gridOf } from '../../board/kinds/table'
import { inPageOrder } from '../../board/frame-order'
import { inReadingOrder } from '../../board/reading-order'
import { compareOrder, type Comment, type Shape } from '../../board/shape'
import { t } from '../../language/translate'
import { frameFinder } from './nesting'

/** One thing in a list of a board's notes. */
export type Entry =
  /** A topic has a `depth` below the middle of its map. */
  | { readonly kind: 'words'; readonly shape: Shape; readonly depth?: number }
  | { readonly kind: 'prose'; readonly shape: Shape }
  | { readonly kind: 'table'; readonly rows: readonly (readonly (Shape | undefined)[])[] }

export interface Section {
  /** The names of its frame and of those around it, outermost first. Empty for what is in no frame. */
  readonly path: readonly string[]
  /** A frame may have none itself, and be here for the frames within it. */
  readonly entries: readonly Entry[]
}

const hasFeedback = ({ votes, comments }: Shape): boolean => votes > 0 || comments.length > 0
const hasOwnEntry = (shape: Shape): boolean =>
  (isNote(shape) && !!(shape.text.trim() || labelsOf(shape))) || hasFeedback(shape)
const isSection = (shape: { type: string }): boolean => isFrame(shape) || isStack(shape)

/** A note's tags and person, in words. */
export const labelsOf = ({ tags, person }: Shape): string =>
  [...tags.map((tag) => `#${tag}`), ...(person ? [`@${person}`] : [])].join(' ')

/** Notes, topics and a table's cells are listed, and any other shape that was voted for or commented on. */
export const isListed = (shape: Shape): boolean =>
  hasOwnEntry(shape) || isTopic(shape) || (!!shape.slot && !!shape.text.trim())

/** A text stands as it is in a document, and has no place in a list of notes. */
const isProse = (shape: Shape): boolean => !!kindOf(shape).isBareText && !!shape.text.trim()

/** What a shape with no words is listed as. */
export const standInFor = (shape: Shape): string | null => (shape.text.trim() ? null : kindOf(shape).name())

export function commentLine({ author, text, resolved }: Comment): string {
  const said = author ? `${author}: ${text}` : text
  return resolved ? t('{comment} (resolved)', { comment: said }) : said
}

function groupedBy<Key>(shapes: readonly Shape[], keyOf: (shape: Shape) => Key): Map<Key, Shape[]> {
  const groups = new Map<Key, Shape[]>()
  for (const shape of shapes) {
    const key = keyOf(shape)
    if (!groups.get(key)?.push(shape)) groups.set(key, [shape])
  }
  return groups
}

/** Each frame or column is followed by those within it, and what is in no frame comes last. */
export function sectionsOf(
  shapes: readonly Shape[],
  isAlsoListed: (shape: Shape) => boolean = () => false,
): Section[] {
  const frameAround = frameFinder(shapes, isSection)
  const containers = new Set(shapes.filter(isContainer).map(({ id }) => id))
  const isInTable = ({ slot, frame }: Shape): boolean => !!slot && containers.has(frame ?? '')
  const cells = groupedBy(shapes.filter(isInTable), ({ frame }) => frame)
  const frames = inPageOrder(shapes.filter(isSection))
  const numbers = new Map(frames.filter(isFrame).map((frame, at) => [frame, at + 1]))
  const inner = groupedBy(frames, frameAround)
  const topics = new Set(shapes.filter(isTopic).map(({ id }) => id))
  const isBelow = (shape: Shape): boolean => isTopic(shape) && topics.has(shape.frame ?? '')
  const branches = groupedBy(shapes.filter(isBelow).sort(compareOrder), ({ frame }) => frame)
  const branchOf = (shape: Shape, depth: number): Entry[] => [
    { kind: 'words', shape, depth },
    ...(branches.get(shape.id) ?? []).flatMap((child) => branchOf(child, depth + 1)),
  ]
  const listed = groupedBy(
    shapes.filter(
      (shape) =>
        (isListed(shape) && !isBelow(shape)) || isAlsoListed(shape) || isProse(shape) || cells.has(shape.id),
    ),
    (shape) => (isSection(shape) ? shape.id : frameAround(shape)),
  )

  function entriesOf(shape: Shape): Entry[] {
    if (isTopic(shape)) return branchOf(shape, 0)
    if (isProse(shape) && !isListed(shape)) return [{ kind: 'prose', shape }]
    const table = cells.get(shape.id)
    const entries: Entry[] = table?.some(isListed) ? [{ kind: 'table', rows: gridOf(table) }] : []
    const isAlone = isInTable(shape) ? hasOwnEntry(shape) : isListed(shape) || isAlsoListed(shape)
    return isAlone ? [...entries, { kind: 'words', shape }] : entries
  }
  const entriesIn = (frame: string | null): Entry[] =>
    inReadingOrder(listed.get(frame) ?? []).flatMap(entriesOf)

  function sectionsIn(parent: string | null, above: readonly string[]): Section[] {
    return (inner.get(parent) ?? []).flatMap((frame) => {
      const path = [
        ...above,
        frame.text ||
          (isStack(frame) ? kindOf(frame).name() : t('Frame {number}', { number: numbers.get(frame) ?? 0 })),
      ]
      const [entries, within] = [entriesIn(frame.id), sectionsIn(frame.id, path)]
      return entries.length > 0 || within.length > 0 ? [{ path, entries }, ...within] : []
    })
  }
  const loose = entriesIn(null)
  return [...sectionsIn(null, []), ...(loose.length > 0 ? [{ path: [], entries: loose }] : [])]
}
