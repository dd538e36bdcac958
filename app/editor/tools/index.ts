import { t } from '../../core/language/translate'
import type { Parts } from '../parts'
import { TOOL_IDS, type ToolId } from '../tool-ids'
import { boxTool } from './box'
import { commentTool } from './comment'
import { eraserTool } from './eraser'
import { handTool } from './hand'
import { laserTool } from './laser'
import { lineTool } from './line'
import { noteTool } from './note'
import { penTool } from './pen'
import { selectTool } from './select'
import { textTool } from './text'
import type { Tool } from './tool'

export interface ToolEntry {
  label(): string
  readonly keys: readonly string[]
  /** `type` is the tool's id, which for a tool that draws is also the kind of shape that it makes. */
  create(parts: Parts, type: string): Tool
  readonly role: 'looks' | 'erases' | 'draws'
  readonly cursor?: string
}

export type Tools = Readonly<Record<ToolId, Tool>>

export const TOOLS: Readonly<Record<ToolId, ToolEntry>> = {
  select: { label: () => t('Select'), keys: ['V'], create: selectTool, role: 'looks', cursor: 'default' },
  lasso: { label: () => t('Lasso'), keys: ['Q'], create: selectTool, role: 'looks' },
  hand: { label: () => t('Hand'), keys: ['H'], create: handTool, role: 'looks', cursor: 'grab' },
  pen: { label: () => t('Pen'), keys: ['P'], create: penTool, role: 'draws' },
  highlighter: { label: () => t('Highlighter'), keys: ['Shift+P'], create: penTool, role: 'draws' },
  eraser: { label: () => t('Eraser'), keys: ['E'], create: eraserTool, role: 'erases' },
  rectangle: { label: () => t('Rectangle'), keys: ['R'], create: boxTool, role: 'draws' },
  ellipse: { label: () => t('Ellipse'), keys: ['O'], create: boxTool, role: 'draws' },
  diamond: { label: () => t('Diamond'), keys: ['D'], create: boxTool, role: 'draws' },
  triangle: { label: () => t('Triangle'), keys: ['Y'], create: boxTool, role: 'draws' },
  line: { label: () => t('Line'), keys: ['L'], create: lineTool, role: 'draws' },
  arrow: { label: () => t('Arrow'), keys: ['A'], create: lineTool, role: 'draws' },
  text: { label: () => t('Text'), keys: ['T'], create: textTool, role: 'draws', cursor: 'text' },
  note: { label: () => t('Sticky note'), keys: ['N'], create: noteTool, role: 'draws' },
  frame: { label: () => t('Frame'), keys: ['F'], create: boxTool, role: 'draws' },
  comment: { label: () => t('Comment'), keys: ['C'], create: commentTool, role: 'looks' },
  laser: { label: () => t('Laser pointer'), keys: ['K'], create: laserTool, role: 'looks' },
}

export function createTools(parts: Parts): Tools {
  return Object.fromEntries(TOOL_IDS.map((id) => [id, TOOLS[id].create(parts, id)])) as Tools
}
