import { t } from '../../language/translate'
import { boxOutline } from './closed-shape'
import type { ShapeKind } from './kind'

/** Painters draw the picture itself, from the shape's `image`, `crop` and flips. */
export const image: ShapeKind = {
  name: () => t('Image'),
  styles: ['opacity'],
  body: 'solid',
  keepsProportions: true,
  outline: boxOutline,
  figures: () => [],
  reach: () => 0,
}
