import { t } from '../../language/translate'
import { stroked } from '../drawing/figure'
import { paintOf } from '../palette'
import { placeOneLine } from '../text/text-block'
import { boxOutline } from './closed-shape'
import type { ShapeKind } from './kind'

const PAPER = { light: '#ffffff', dark: '#1e2025' }
const EDGE = { light: '#c4c8d0', dark: '#454a55' }

export const frame: ShapeKind = {
  name: () => t('Frame'),
  styles: ['fill'],
  body: 'hollow',
  outline: boxOutline,
  reach: (shape) => shape.fontSize / 20,
  textPaint: (_, theme) => paintOf('grey', 'ink', theme),
  figures: (shape, { theme }) => [
    {
      ...stroked((path) => boxOutline(shape, path), EDGE[theme], shape.fontSize / 16),
      fill: paintOf(shape.fill, 'fill', theme) ?? PAPER[theme],
    },
  ],
  layOut({ text, font, fontSize, lineHeight, width }, measure) {
    const area = { x: 0, y: -fontSize * 1.6, width, height: fontSize * 1.5 }
    return { label: placeOneLine(text, { font, fontSize, lineHeight, align: 'start' }, area, measure) }
  },
}
