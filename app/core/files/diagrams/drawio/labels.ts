import type { Box } from '../../../board/geometry/bounds'
import { newId } from '../../../board/new-id'
import type { Style } from '../../../board/style'
import { ALIGNMENT_SHARE } from '../../../board/text/text-block'
import type { FileShape } from '../../drawing'
import { htmlWords } from '../html-words'
import { plainWords, type Words } from '../words'
import type { Cell } from './cells'

const LINE_HEIGHT = 1.25
const LETTER_EMS = 0.52

export type Label = Words & Partial<Style> & { readonly fontSize: number }

export function labelOf({ attributes, style }: Cell): Label {
  const written = style.isOn('noLabel') ? '' : (attributes.label ?? attributes.value ?? '')
  const filled =
    attributes.placeholders === '1'
      ? written.replace(/%([\w-]{1,64})%/g, (whole, name: string) =>
          Object.hasOwn(attributes, name) ? (attributes[name] ?? '') : whole,
        )
      : written
  const { size, ...words } = style.isOn('html')
    ? htmlWords(filled.replaceAll('\n', '<br>'), style.format())
    : { ...plainWords(filled, style.format()), size: undefined }
  return { ...words, ...style.text(size, attributes.edge ? 11 : 12) }
}

/** About how wide a label is without wrapping. */
export const widthOf = ({ text, fontSize }: Label): number =>
  text.split('\n').reduce((most, line) => Math.max(most, line.length), 0) * fontSize * LETTER_EMS

/** A label as a text of its own, aligned in a box that it may overflow. */
export function textIn({ x, y, width, height }: Box, label: Label): FileShape {
  const own = {
    width: widthOf(label) * 1.2,
    height: label.text.split('\n').length * label.fontSize * LINE_HEIGHT,
  }
  return {
    ...{ id: newId(), type: 'text', ...label, ...own, stroke: label.textColor, textColor: 'none' },
    x: x + (width - own.width) * ALIGNMENT_SHARE[label.align ?? 'center'],
    y: y + (height - own.height) * ALIGNMENT_SHARE[label.verticalAlign ?? 'center'],
  }
}
