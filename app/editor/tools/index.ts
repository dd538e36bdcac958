import { t } from '../../core/language/translate'
import type { Parts } from '../parts'
import { TOOL_IDS, type ToolId } from '../tool-ids'
import { penTool } from './pen'
import { standInTool } from './stand-in'
import type { Tool } from './tool'

export interface ToolEntry {
  label(): string
  readonly keys: readonly string[]
  readonly role: 'looks' | 'erases' | 'draws'
  readonly cursor?: string
}

export type Tools = Record<ToolId, Tool>

export const TOOLS: Readonly<Record<ToolId, ToolEntry>> = {
  select: { label: () => t('Select'), keys: ['V'], role: 'looks', cursor: 'default' },
  lasso: { label: () => t('Lasso'), keys: ['Q'], role: 'looks' },
  hand: { label: () => t('Hand'), keys: ['H'], role: 'looks', cursor: 'grab' },
  pen: { label: () => t('Pen'), keys: ['P'], role: 'draws' },
  highlighter: { label: () => t('Highlighter'), keys: ['Shift+P'], role: 'draws' },
  eraser: { label: () => t('Eraser'), keys: ['E'], role: 'erases' },
  rectangle: { label: () => t('Rectangle'), keys: ['R'], role: 'draws' },
  ellipse: { label: () => t('Ellipse'), keys: ['O'], role: 'draws' },
  diamond: { label: () => t('Diamond'), keys: ['D'], role: 'draws' },
  triangle: { label: () => t('Triangle'), keys: ['Y'], role: 'draws' },
  line: { label: () => t('Line'), keys: ['L'], role: 'draws' },
  arrow: { label: () => t('Arrow'), keys: ['A'], role: 'draws' },
  text: { label: () => t('Text'), keys: ['T'], role: 'draws', cursor: 'text' },
  note: { label: () => t('Sticky note'), keys: ['N'], role: 'draws' },
  frame: { label: () => t('Frame'), keys: ['F'], role: 'draws' },
  comment: { label: () => t('Comment'), keys: ['C'], role: 'looks' },
  laser: { label: () => t('Laser pointer'), keys: ['K'], role: 'looks' },
}

/** The pens, and a stand-in for each other tool until `equip` replaces it. */
export function createTools(parts: Parts): Tools {
  const tools = {} as Tools
  for (const id of TOOL_IDS)
    tools[id] =
      id === 'pen' || id === 'highlighter' ? penTool(parts, id) : standInTool(parts, () => tools[id])
  return tools
}
