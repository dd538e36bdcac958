import { t } from '../../language/translate'
import { isBoolean, placed, separate, type Fields } from '../document/field'
import { resizedAbout } from '../placement'
import type { TextFields } from '../shape'
import { TEXT_STYLES } from '../style'
import { ALIGNMENT_SHARE, breakText, placeText } from '../text/text-block'
import { boxOutline } from './closed-shape'
import type { ShapeKind } from './kind'

export const text: ShapeKind = {
  name: () => t('Text'),
  fields: {
    wraps: placed(isBoolean, false),
    skipped: separate(isBoolean, false),
  } satisfies Fields<TextFields>,
  firstStyle: { align: 'start' },
  isBareText: true,
  styles: ['stroke', 'opacity', ...TEXT_STYLES],
  body: 'solid',
  keepsProportions: true,
  outline: boxOutline,
  figures: () => [],
  reach: () => 0,
  layOut(shape, measure) {
    const limit = shape.wraps ? Math.max(shape.width, shape.fontSize) : Infinity
    const paragraphs = breakText(shape.text, shape, limit, measure)
    const width = shape.wraps ? limit : Math.max(paragraphs.width, shape.fontSize / 4)
    const { height } = paragraphs
    return {
      label: placeText(paragraphs, { x: 0, y: 0, width, height }, 'start'),
      box: resizedAbout(shape, width, height, { x: ALIGNMENT_SHARE[shape.align], y: 0 }),
    }
  },
}
