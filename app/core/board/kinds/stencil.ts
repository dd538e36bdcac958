import { between, isName, orNull, recordWith, stringUpTo } from '../document/field'
import { LIMITS } from '../shape'
import { lazyPart } from '../text/lazy-part'
import type { ShapeKind } from './kind'
import { rectangle } from './rectangle'
import { STENCIL_TYPES, type StencilType } from './stencil-types'

/** How the stencils look. Until that has come, each is a rectangle. */
export const stencilForms = lazyPart(async () => (await import('./stencil-forms')).STENCIL_FORMS)

function stencil(type: StencilType | 'icon'): ShapeKind {
  const form = (): ShapeKind => stencilForms()?.[type] ?? rectangle
  return {
    ...rectangle,
    arrivesLate: true,
    name: () => form().name(),
    styles: rectangle.styles.filter((style) => style !== 'rounding'),
    get firstStyle() {
      return form().firstStyle
    },
    get firstSize() {
      return form().firstSize
    },
    outline: (shape, path) => form().outline(shape, path),
    figures: (shape, look) => form().figures(shape, look),
    reach: (shape) => form().reach(shape),
    layOut: (shape, measure) => (form() as Required<ShapeKind>).layOut(shape, measure),
  }
}

/** The shapes of flow charts and engineering diagrams, by type. */
export const STENCILS = Object.fromEntries(STENCIL_TYPES.map((type) => [type, stencil(type)]))

const isSide = between(10, 1000)
const isArt = recordWith({
  name: isName,
  width: isSide,
  height: isSide,
  layers: stringUpTo(LIMITS.iconLength),
})

/** A vector picture above a label. It is not spread from a stencil, which would fetch the forms. */
export const icon: ShapeKind = Object.assign(stencil('icon'), {
  fields: { icon: { check: orNull(isArt), fallback: null, storage: 'fixed', isRequired: true } },
  styles: ['stroke', 'fill', 'opacity', 'font', 'fontSize'],
  body: 'solid',
  keepsProportions: true,
  isClosed: undefined,
  cover: undefined,
} satisfies Partial<ShapeKind>)
