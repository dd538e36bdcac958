import { t } from '../../core/language/translate'
import { openPanel } from '../chrome/side-panel'
import type { FilePorts } from '../files/ports'
import { loadOnDemand } from '../kit/on-demand'

/** Adds the toolbar's button for shapes, icons and libraries, and later the commands that go with it. */
export function offerShapes(ports: FilePorts): void {
  const { commands } = ports.editor
  commands.add([
    {
      id: 'shapes',
      section: 'tools',
      label: () => t('Shapes and library'),
      keys: ['Shift+S'],
      run: () => void openPanel(() => import('./ShapesPanel.svelte'), { ports }),
    },
  ])
  commands.addLater(async () => (await loadOnDemand(() => import('./commands')))?.addShapeCommands(ports))
}
