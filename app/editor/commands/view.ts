import { unionOf } from '../../core/board/geometry/bounds'
import { t } from '../../core/language/translate'
import type { Parts } from '../parts'
import type { Command } from './command'

const MAX_SELECTION_ZOOM = 2

export function viewCommands({ view, selection }: Pick<Parts, 'view' | 'selection'>): Command[] {
  const commands: Omit<Command, 'section'>[] = [
    {
      id: 'view.zoomIn',
      label: () => t('Zoom in'),
      keys: ['Mod++', 'Mod+=', '+', '='],
      run: () => view.stepZoom(1),
    },
    { id: 'view.zoomOut', label: () => t('Zoom out'), keys: ['Mod+-', '-'], run: () => view.stepZoom(-1) },
    {
      id: 'view.actualSize',
      label: () => t('Zoom to 100%'),
      keys: ['Shift+0', 'Mod+0'],
      run: () => view.zoomTo(1),
    },
    {
      id: 'view.fit',
      label: () => t('Zoom to fit'),
      keys: ['Shift+1'],
      run: () => view.glideTo(view.fitting()),
    },
    {
      id: 'view.selection',
      label: () => t('Zoom to selection'),
      keys: ['Shift+2'],
      enabled: () => selection.now.ids.size > 0,
      run: () => view.glideTo(view.fitting(unionOf(selection.now.shapes), MAX_SELECTION_ZOOM)),
    },
  ]
  return commands.map((command) => ({ ...command, section: 'view', forViewers: true }))
}
