import { inReadingOrder } from '../../board/reading-order'
import { kindOf } from '../../board/kinds'
import type { Comment, Shape } from '../../board/shape'
import { t } from '../../language/translate'
import type { Excerpt } from './request'

interface Section {
  /** Null for the notes that are in no frame. */
  readonly name: string | null
  readonly notes: readonly Shape[]
}

const hasFeedback = ({ votes, comments }: Shape): boolean => votes > 0 || comments.length > 0
/** Any shape that was voted for or commented on is listed with the notes. */
const isListed = (shape: Shape): boolean =>
  (shape.type === 'note' && !!shape.text.trim()) || hasFeedback(shape)
export const wordsOf = (shape: Shape): string => (shape.text.trim() ? shape.text : kindOf(shape).name())

export function commentLine({ author, text, resolved }: Comment): string {
  const said = author ? `${author}: ${text}` : text
  return resolved ? t('{comment} (resolved)', { comment: said }) : said
}

export function sectionsOf({ shapes }: Excerpt): Section[] {
  const frames = inReadingOrder(shapes.filter(({ type }) => type === 'frame'))
  const framed = new Map(frames.map(({ id }): [string | null, Shape[]] => [id, []]))
  const loose: Shape[] = []
  for (const shape of shapes) {
    if (isListed(shape)) (framed.get(shape.type === 'frame' ? shape.id : shape.frame) ?? loose).push(shape)
  }
  const named = frames.map(({ id, text }, index) => ({
    name: text || t('Frame {number}', { number: index + 1 }),
    notes: framed.get(id) ?? [],
  }))
  return [...named, { name: null, notes: loose }]
    .filter(({ notes }) => notes.length > 0)
    .map(({ name, notes }) => ({ name, notes: inReadingOrder(notes) }))
}
