import { t } from '../../language/translate'
import { isBoolean, listOf, oneOf, orNull, separate, type Fields } from '../document/field'
import { isOrderKey } from '../document/order'
import { isStep } from '../document/steps'
import { stroked, type Figure, type Look } from '../drawing/figure'
import type { Trace } from '../geometry/path'
import { paintOf } from '../palette'
import { LIMITS, PAPERS, type FrameFields, type Shape } from '../shape'
import { placeOneLine } from '../text/text-block'
import { boxOutline } from './closed-shape'
import type { ShapeKind } from './kind'

export const PAPER = { light: '#ffffff', dark: '#1e2025' }
export const EDGE = { light: '#c4c8d0', dark: '#454a55' }
const RULE = { light: '#ccd9ea', dark: '#363c49' }
const PITCH = 40
const MAX_RULES = 250

function ruling({ paper, width, height }: Shape, { theme, scale }: Look): Figure[] {
  const pitch = PITCH * Math.ceil(Math.max(width, height, 1) / PITCH / MAX_RULES)
  if (paper === 'plain' || pitch * scale < 3) return []
  const inset = paper === 'dotted' ? pitch : 0
  const trace: Trace = (path) => {
    for (let y = pitch; y < height; y += pitch) {
      path.moveTo(inset, y)
      path.lineTo(width - inset / 2, y)
    }
    for (let x = pitch; paper === 'squared' && x < width; x += pitch) {
      path.moveTo(x, 0)
      path.lineTo(x, height)
    }
  }
  return [inset ? stroked(trace, EDGE[theme], 4, [0.01, pitch - 0.01]) : stroked(trace, RULE[theme], 1.25)]
}

export const frame: ShapeKind = {
  name: () => t('Frame'),
  fields: {
    paper: separate(oneOf(PAPERS), 'plain'),
    clips: separate(isBoolean, true),
    page: separate(orNull(isOrderKey), null),
    skipped: separate(isBoolean, false),
    covered: separate(isBoolean, false),
    steps: separate(listOf(isStep, 0, LIMITS.steps), []),
  } satisfies Fields<FrameFields>,
  firstFields: { clips: false },
  firstStyle: { fill: 'none' },
  firstSize: { width: 640, height: 400 },
  container: { isFrame: true },
  isUpright: true,
  hasName: true,
  styles: ['fill'],
  body: 'hollow',
  outline: boxOutline,
  reach: (shape) => shape.fontSize / 20,
  cover: (shape, theme) => paintOf(shape.fill, 'fill', theme) ?? PAPER[theme],
  textPaint: (_, theme) => paintOf('grey', 'ink', theme),
  figures: (shape, look) => [
    {
      ...stroked((path) => boxOutline(shape, path), EDGE[look.theme], shape.fontSize / 16),
      fill: paintOf(shape.fill, 'fill', look.theme) ?? PAPER[look.theme],
    },
    ...ruling(shape, look),
  ],
  layOut({ text, font, fontSize, lineHeight, width }, measure) {
    const area = { x: 0, y: -fontSize * 1.6, width, height: fontSize * 1.5 }
    return { label: placeOneLine(text, { font, fontSize, lineHeight, align: 'start' }, area, measure) }
  },
}
