import { t } from '../../language/translate'
import { isBoolean, listOf, oneOf, orNull, separate, type Fields } from '../document/field'
import { isOrderKey } from '../document/order'
import { isStep } from '../document/steps'
import { stroked } from '../drawing/figure'
import { paintOf } from '../palette'
import { LIMITS, PAPERS, type FrameFields } from '../shape'
import { lazyPart } from '../text/lazy-part'
import { placeOneLine } from '../text/text-block'
import { boxOutline } from './closed-shape'
import type { ShapeKind } from './kind'

export const PAPER = { light: '#ffffff', dark: '#1e2025' }
export const EDGE = { light: '#c4c8d0', dark: '#454a55' }

/** How ruled paper is drawn. Until that has come, it is plain. */
export const ruledPaper = lazyPart(() => import('./paper'))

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
  textPaint: ({ paper }, theme) => paintOf(paper === 'axes' ? 'black' : 'grey', 'ink', theme),
  figures: (shape, look) => [
    {
      ...stroked((path) => boxOutline(shape, path), EDGE[look.theme], shape.fontSize / 16),
      fill: paintOf(shape.fill, 'fill', look.theme) ?? PAPER[look.theme],
    },
    ...((shape.paper !== 'plain' && ruledPaper()?.ruling(shape, look)) || []),
  ],
  layOut(shape, measure) {
    const { text, font, fontSize, lineHeight, width, paper } = shape
    const area = { x: 0, y: -fontSize * 1.6, width, height: fontSize * 1.5 }
    return {
      label: placeOneLine(text, { font, fontSize, lineHeight, align: 'start' }, area, measure),
      // Asking here has the paper on its way before anything is painted or exported.
      caption: paper === 'plain' ? undefined : ruledPaper()?.numbering(shape, measure),
    }
  },
}
