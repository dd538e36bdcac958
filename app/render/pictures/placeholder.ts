import { readableOn } from '../../core/board/palette'
import { wrap } from '../../core/board/text/wrap'
import { t } from '../../core/language/translate'
import type { Size } from '../camera'
import type { Context } from '../context'

/** Why a picture is not shown: it has yet to reach this device, or the browser cannot decode it. */
export type Absence = 'awaited' | 'unreadable'

/** The words are laid out in a box of this size, which is then scaled to fit the picture's. */
const NOTE = { width: 260, height: 120, margin: 14, fontSize: 15, lineHeight: 20 }

const explanationOf = (absence: Absence): string =>
  absence === 'awaited'
    ? t('This picture is not on this device yet. It comes when someone who has it is online.')
    : t('This browser cannot show this picture.')

/** Paints the box where a picture belongs, and says in it why the picture is not there. */
export function paintPlaceholder(
  context: Context,
  { width, height }: Size,
  paper: string,
  absence: Absence | undefined,
): void {
  context.fillStyle = '#80869426'
  context.fillRect(0, 0, width, height)
  if (absence) paintExplanation(context, { width, height }, paper, explanationOf(absence))
}

export function paintExplanation(
  context: Context,
  { width, height }: Size,
  paper: string,
  words: string,
): void {
  const scale = Math.min(width / NOTE.width, height / NOTE.height)
  context.save()
  context.transform(scale, 0, 0, scale, width / 2, height / 2)
  context.font = `${NOTE.fontSize}px system-ui, sans-serif`
  context.fillStyle = readableOn(paper)
  context.textAlign = 'center'
  context.textBaseline = 'middle'
  const lines = wrap(words, NOTE.width - 2 * NOTE.margin, (text) => context.measureText(text).width)
  for (const [index, [from, to]] of lines.entries())
    context.fillText(words.slice(from, to), 0, (index - (lines.length - 1) / 2) * NOTE.lineHeight)
  context.restore()
}
