import { t } from '../../language/translate'
import { between, orNull, placed, recordWith, stringUpTo, type Fields } from '../document/field'
import type { ImageFields } from '../shape'
import { boxOutline } from './closed-shape'
import type { ShapeKind } from './kind'

const [isShare, isVisibleShare, isPixels] = [between(0, 1), between(1e-6, 1), between(1e-3, 1e6)]

const FIELDS: Fields<ImageFields> = {
  image: {
    check: orNull(recordWith({ blob: stringUpTo(128), width: isPixels, height: isPixels })),
    fallback: null,
    storage: 'fixed',
  },
  crop: placed(
    orNull(recordWith({ x: isShare, y: isShare, width: isVisibleShare, height: isVisibleShare })),
    null,
  ),
}

/** Painters draw the picture itself, from the shape's `image`, `crop` and flips. */
export const image: ShapeKind = {
  name: () => t('Image'),
  fields: FIELDS,
  styles: ['opacity'],
  body: 'solid',
  keepsProportions: true,
  outline: boxOutline,
  figures: () => [],
  reach: () => 0,
}
