import { t } from '../../language/translate'
import { between, listOf, orNull, placed, recordWith, stringUpTo, type Fields } from '../document/field'
import { filled, type Figure, type Look } from '../drawing/figure'
import { CANVAS_COLOR, paintOf, readableOn } from '../palette'
import { LIMITS, type ImageFields, type Shape } from '../shape'
import { boxOutline } from './closed-shape'
import type { ShapeKind } from './kind'

const [isShare, isVisibleShare, isPixels] = [between(0, 1), between(1e-6, 1), between(1e-3, 1e6)]
const isHash = stringUpTo(128)
const areParts = (parts: unknown = []): boolean => listOf(isHash, 0, LIMITS.pageParts)(parts)

const FIELDS: Fields<ImageFields> = {
  image: {
    check: orNull(recordWith({ blob: isHash, width: isPixels, height: isPixels, parts: areParts })),
    fallback: null,
    storage: 'fixed',
  },
  crop: placed(
    orNull(recordWith({ x: isShare, y: isShare, width: isVisibleShare, height: isVisibleShare })),
    null,
  ),
}

const paperOf = (shape: Shape): string => paintOf(shape.fill, 'note', 'light') ?? '#ffffff'

/** A picture's paper shows only in the theme where its line art, or ink on its clear parts, would vanish. */
function backing(shape: Shape, { theme }: Look): Figure[] {
  const paper = paperOf(shape)
  const isNeeded = readableOn(paper) !== readableOn(CANVAS_COLOR[theme])
  return isNeeded ? [filled((path) => boxOutline(shape, path), paper)] : []
}

/** Painters draw the picture itself, from the shape's `image`, `crop` and flips. */
export const image: ShapeKind = {
  name: () => t('Image'),
  fields: FIELDS,
  styles: ['opacity'],
  body: 'solid',
  keepsProportions: true,
  outline: boxOutline,
  isPaper: true,
  cover: paperOf,
  figures: backing,
  reach: () => 0,
}
