import { t } from '../../core/language/translate'
import type { Parts, Preferences } from '../parts'
import { TOOLS } from '../tools'
import { TOOL_IDS, type ToolId } from '../tool-ids'
import type { Command } from './command'

/** A person's choice of tool is read out. Going back to Select after drawing is not: the new shape is. */
export function chooseTool({ tool, events }: Pick<Parts, 'tool' | 'events'>, id: ToolId): void {
  tool.set(id)
  events.emit('announce', t('Tool: {name}', { name: TOOLS[id].label() }))
}

export function toolCommands(parts: Pick<Parts, 'tool' | 'events'>): Command[] {
  return TOOL_IDS.map((id) => ({
    id: `tool.${id}`,
    section: 'tools',
    label: TOOLS[id].label,
    keys: TOOLS[id].keys,
    forViewers: TOOLS[id].role === 'looks',
    checked: () => parts.tool.get() === id,
    run: () => chooseTool(parts, id),
  }))
}

export function preferenceCommands({ preferences }: Pick<Parts, 'preferences'>): Command[] {
  const toggle = (key: keyof Preferences, label: () => string, keys?: string[]): Command => ({
    id: `preference.${key}`,
    section: 'preferences',
    label,
    keys,
    checked: () => preferences.get()[key],
    run: () => preferences.setKey(key, !preferences.get()[key]),
  })
  return [
    { ...toggle('grid', () => t('Grid'), ["Mod+'"]), forViewers: true },
    toggle('snapToShapes', () => t('Snap to shapes'), ['Alt+S']),
    toggle('keepTool', () => t('Keep the tool after drawing'), ['Shift+Q']),
    toggle('eraserCuts', () => t('Eraser cuts strokes'), ['Shift+E']),
    { ...toggle('penOnly', () => t('Draw with the pen only')), forViewers: true },
  ]
}
