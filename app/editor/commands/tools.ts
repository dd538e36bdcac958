import { t } from '../../core/language/translate'
import type { Parts, Preferences } from '../parts'
import { TOOLS } from '../tools'
import { TOOL_IDS } from '../tool-ids'
import type { Command } from './command'

export function toolCommands({ tool }: Pick<Parts, 'tool'>): Command[] {
  return TOOL_IDS.map((id) => ({
    id: `tool.${id}`,
    section: 'tools',
    label: TOOLS[id].label,
    keys: TOOLS[id].keys,
    forViewers: TOOLS[id].role === 'looks',
    checked: () => tool.get() === id,
    run: () => tool.set(id),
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
