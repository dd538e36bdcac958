import { t } from '../../language/translate'
import { stroked } from '../drawing/figure'
import { paintOf } from '../palette'
import { placeOneLine } from '../text/text-block'
import { boxOutline } from './closed-shape'
import type { ShapeKind } from './kind'

/** Stands in for a kind from a later version. */
export const placeholder: ShapeKind = {
  name: () => t('Shape from a newer Meshboard'),
  styles: [],
  body: 'solid',
  outline: boxOutline,
  reach: () => 1,
  textPaint: (_, theme) => paintOf('grey', 'ink', theme),
  figures(shape, { theme }) {
    const dash = Math.max(6, (shape.width + shape.height) / 200)
    return [stroked((path) => boxOutline(shape, path), paintOf('grey', 'ink', theme), 1.5, [dash, dash])]
  },
  layOut({ width, height, text }, measure) {
    const style = { font: 'sans', fontSize: 14, lineHeight: 1.25, align: 'center' } as const
    return { label: placeOneLine(text || placeholder.name(), style, { x: 0, y: 0, width, height }, measure) }
  },
}
