import { lazyPart } from '../text/lazy-part'
import type { ShapeKind } from './kind'
import { rectangle } from './rectangle'
import { STENCIL_TYPES, type StencilType } from './stencil-types'

/** How the stencils look. Until that has come, each is a rectangle. */
export const stencilForms = lazyPart(async () => (await import('./stencil-forms')).STENCIL_FORMS)

function stencil(type: StencilType): ShapeKind {
  const form = (): ShapeKind => stencilForms()?.[type] ?? rectangle
  return {
    ...rectangle,
    arrivesLate: true,
    name: () => form().name(),
    styles: rectangle.styles.filter((style) => style !== 'rounding'),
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
