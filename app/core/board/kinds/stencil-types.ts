export const STENCIL_TYPES = [
  'pill',
  'parallelogram',
  'trapezoid',
  'hexagon',
  'cylinder',
  'queue',
  'document',
  'subroutine',
  'cloud',
  'person',
  'star',
  'block-arrow',
  'speech-bubble',
  'brace',
  'lifeline',
  'class',
] as const

export type StencilType = (typeof STENCIL_TYPES)[number]

/** The kinds that are an outline with a label. A shape can change from any of them to any other. */
export const CLOSED_TYPES = ['rectangle', 'ellipse', 'diamond', 'triangle', ...STENCIL_TYPES] as const

export type ClosedType = (typeof CLOSED_TYPES)[number]
