import { t } from '../../language/translate'
import type { ShapeKind } from './kind'

/** A point that carries a thread on empty canvas. It paints nothing, since the page marks every open thread. */
export const pin: ShapeKind = {
  name: () => t('Comment on the board'),
  isPin: true,
  isUpright: true,
  styles: [],
  body: 'solid',
  outline() {},
  reach: () => 1,
  figures: () => [],
}
