/** A tool that draws has the name of the kind of shape that it makes. */
export const TOOL_IDS = [
  'select',
  'lasso',
  'hand',
  'pen',
  'highlighter',
  'eraser',
  'rectangle',
  'ellipse',
  'diamond',
  'triangle',
  'line',
  'arrow',
  'text',
  'note',
  'frame',
  'comment',
  'laser',
] as const

export type ToolId = (typeof TOOL_IDS)[number]
