import { expectAsset } from '../drawing/pending-assets'
import type { ShapeKind } from './kind'
import { rectangle } from './rectangle'
import { STENCIL_TYPES, type StencilType } from './stencil-types'

let forms: Readonly<Record<StencilType, ShapeKind>> | undefined
let fetching: Promise<boolean> | undefined

/** Fetches how the stencils look. Until then, and if the server is gone, each is a rectangle. */
export function loadStencils(): Promise<boolean> {
  if (fetching) return fetching
  fetching = import('./stencil-forms').then(
    ({ STENCIL_FORMS }) => !!(forms = STENCIL_FORMS),
    () => false,
  )
  expectAsset(fetching)
  return fetching
}

function stencil(type: StencilType): ShapeKind {
  function form(): ShapeKind {
    void loadStencils()
    return forms?.[type] ?? rectangle
  }
  return {
    ...rectangle,
    name: () => (forms?.[type] ?? rectangle).name(),
    styles: rectangle.styles.filter((style) => style !== 'rounding'),
    get firstSize() {
      return forms?.[type].firstSize ?? rectangle.firstSize
    },
    outline: (shape, path) => form().outline(shape, path),
    figures: (shape, look) => form().figures(shape, look),
    reach: (shape) => form().reach(shape),
    layOut: (shape, measure) => (form() as Required<ShapeKind>).layOut(shape, measure),
  }
}

/** The shapes of flow charts and engineering diagrams, by type. */
export const STENCILS = Object.fromEntries(STENCIL_TYPES.map((type) => [type, stencil(type)]))
