import { t } from '../../language/translate'
import { isName, listOf, separate, type Fields } from '../document/field'
import { filled } from '../drawing/figure'
import { traceCorners, type Trace } from '../geometry/path'
import { boundsOfBox, cornersOf } from '../geometry/bounds'
import { paintOf, readableOn } from '../palette'
import { resizedAbout } from '../placement'
import { LIMITS, type NoteFields, type Shape, type ShapeInput } from '../shape'
import { TEXT_STYLES } from '../style'
import type { MeasureText } from '../text/fonts'
import { breakText, placeOneLine, placeText, widestWord, type Paragraphs } from '../text/text-block'
import { arrangedForms } from './arranged'
import { boxOutline } from './closed-shape'
import type { ShapeKind } from './kind'

export const NOTE_SIZE = 200

/** Text shrinks through these shares of its size before the note grows. */
const SHRINK_STEPS = [1, 0.9, 0.8, 0.7, 0.6]
/** It shrinks further rather than cut a word. What would need more than this, such as a web address, is no word. */
const MIN_SHRINK_FOR_WORD = 0.3

/** A card is as tall as its words need, so they keep one size. */
const CARD_STEP = 0.7

/** Margins keep their proportions as a note is resized. A card's follow its words, however wide its column. */
const unitOf = (shape: Shape): number => (shape.laid ? shape.fontSize / 24 : shape.width / NOTE_SIZE)
const chipsOn = ({ tags, person }: Shape): ReturnType<typeof arrangedForms> =>
  tags.length > 0 || person ? arrangedForms() : undefined
const paperOf = (shape: Shape): string => paintOf(shape.fill, 'note', 'light') ?? '#ffffff'

function fitText(shape: Shape, width: number, height: number, measure: MeasureText): Paragraphs {
  const { font, lineHeight, align, runs } = shape
  const widest = widestWord(shape, measure)
  const atSize = (step: number): Paragraphs =>
    breakText(shape.text, { font, lineHeight, align, runs, fontSize: shape.fontSize * step }, width, measure)
  const fits = (step: number): boolean => widest * step <= width && atSize(step).height <= height
  const [least, forWord] = [Math.min(...SHRINK_STEPS), (0.99 * width) / widest]
  if (shape.laid) return atSize(forWord < MIN_SHRINK_FOR_WORD ? CARD_STEP : Math.min(CARD_STEP, forWord))
  return atSize(SHRINK_STEPS.find(fits) ?? (forWord < MIN_SHRINK_FOR_WORD ? least : Math.min(least, forWord)))
}

function sheet(shape: Shape, drop: number, spread: number): Trace {
  const unit = unitOf(shape)
  const [x, y] = [-spread * unit, (drop - spread) * unit]
  const box = { x, y, width: shape.width + 2 * spread * unit, height: shape.height + 2 * spread * unit }
  return (path) => traceCorners(path, cornersOf(boundsOfBox(box)), (4 + spread) * unit, true)
}

export const note: ShapeKind = {
  name: () => t('Sticky note'),
  fields: {
    author: separate(isName, ''),
    tags: separate(listOf(isName, 0, LIMITS.tags), []),
    person: separate(isName, ''),
  } satisfies Fields<NoteFields>,
  firstStyle: { fill: 'yellow', fontSize: 24, align: 'center' },
  firstSize: { width: NOTE_SIZE, height: NOTE_SIZE },
  isNote: true,
  fillRole: 'note',
  styles: ['fill', 'opacity', ...TEXT_STYLES],
  body: 'solid',
  keepsProportions: true,
  outline: boxOutline,
  reach: (shape) => 7 * unitOf(shape),
  isPaper: true,
  cover: paperOf,
  textPaint: (shape) => readableOn(paperOf(shape)),
  figures(shape, look) {
    const paper = filled(sheet(shape, 0, 0), paperOf(shape))
    if (look.scale * unitOf(shape) < 0.25) return [paper]
    return [
      filled(sheet(shape, 3.5, 2.5), '#00000008'),
      filled(sheet(shape, 1.5, 0.75), '#00000014'),
      paper,
      ...(chipsOn(shape)?.chipFigures(shape) ?? []),
    ]
  },
  layOut(shape, measure) {
    const unit = unitOf(shape)
    const [side, top, foot] = (shape.laid ? [12, 12, shape.author ? 24 : 12] : [14, 18, 26]).map(
      (length) => length * unit,
    ) as [number, number, number]
    const width = shape.width - 2 * side
    const small = {
      font: shape.font,
      fontSize: (shape.laid ? 12 : 11) * unit,
      lineHeight: 1.25,
      align: 'start',
    } as const
    const chips = chipsOn(shape)?.flowChips(shape, small, width, measure) ?? { lines: [], height: 0 }
    const bottom = foot + (chips.height && chips.height + 4 * unit)
    const paragraphs = fitText(shape, width, shape.height - top - bottom, measure)
    const height = Math.max(shape.height, paragraphs.height + top + bottom)
    const byline = placeOneLine(
      shape.author,
      small,
      { x: side, y: height - foot, width, height: 22 * unit },
      measure,
    )
    const down = height - foot - chips.height + 2 * unit
    const lines = chips.lines.map((line) => ({ ...line, x: line.x + side, baseline: line.baseline + down }))
    return {
      label: placeText(paragraphs, { x: side, y: top, width, height: height - top - bottom }, 'center'),
      caption: lines.length > 0 ? { ...byline, lines: [...byline.lines, ...lines] } : byline,
      box: height > shape.height ? resizedAbout(shape, shape.width, height, { x: 0, y: 0 }) : undefined,
    }
  },
}

/** Holds words whose own shape has been erased. Its id picks its place, so that several do not hide each other. */
export function strayNote(id: string): ShapeInput {
  const place = [...id].reduce((sum, letter) => sum + letter.charCodeAt(0), 0) % 8
  return { type: 'note', x: place * NOTE_SIZE * 1.1, y: -NOTE_SIZE, ...note.firstSize, ...note.firstStyle }
}
