import type { Command } from '../../editor/commands/command'
import { DEFAULT_LOOK } from '../../core/files/export/request'
import { t } from '../../core/language/translate'
import { openDialog } from '../kit/dialogs'
import { scopeInHand } from './scope'
import type { Arrival } from './importing'
import { pickFiles } from './local-disk'
import { selectedLines, splitIntoNotes } from './lines'
import type { FilePorts } from './ports'
import { copyPng, download, prepareImport, takeFiles } from './tasks'

export function fileCommands(ports: FilePorts): Command[] {
  const { editor } = ports
  const hasShapes = (): boolean => editor.board.size > 0
  // Phones grey out every file whose extension they do not know, so only pictures are asked for by kind.
  const pick = (accept: string, how: Arrival): void => {
    void pickFiles(accept, how.intent !== 'open').then((files) => takeFiles(ports, files, how))
    // It comes while the person chooses.
    prepareImport()
  }
  return [
    {
      id: 'files.open',
      section: 'board',
      label: () => t('Open a file…'),
      keys: ['Mod+O'],
      forViewers: true,
      run: () => pick('', { intent: 'open', at: null }),
    },
    {
      id: 'files.import',
      section: 'board',
      label: () => t('Import into this board…'),
      run: () => pick('', { intent: 'add', at: null }),
    },
    {
      id: 'files.image',
      section: 'edit',
      label: () => t('Add a picture or PDF…'),
      keys: ['I'],
      run: () => pick('image/*,application/pdf', { intent: 'add', at: null }),
    },
    {
      id: 'files.save',
      section: 'board',
      label: () => t('Download the board'),
      keys: ['Mod+S'],
      forViewers: true,
      run: () => void download(ports, { format: 'meshboard', scope: { kind: 'board' }, look: DEFAULT_LOOK }),
    },
    {
      id: 'files.export',
      section: 'board',
      label: () => t('Export…'),
      keys: ['Mod+Shift+E'],
      forViewers: true,
      enabled: hasShapes,
      run: () => void openDialog(() => import('./ExportDialog.svelte'), { ports }),
    },
    {
      id: 'files.copyPng',
      section: 'edit',
      label: () => t('Copy as a picture'),
      keys: ['Alt+Shift+C'],
      forViewers: true,
      enabled: hasShapes,
      run: () => void copyPng(ports, { scope: scopeInHand(editor), look: DEFAULT_LOOK }),
    },
    {
      id: 'files.splitIntoNotes',
      section: 'edit',
      label: () => t('Make a sticky note of each line'),
      enabled: () => selectedLines(editor) !== undefined,
      run: () => splitIntoNotes(ports, selectedLines(editor)?.id ?? ''),
    },
  ]
}
