import { t } from '../../core/language/translate'
import type { StoredBoard } from '../../core/storage/stored-board'
import type { Command } from '../../editor/commands/command'
import type { Editor } from '../../editor/editor'
import { openPanel } from '../chrome/side-panel'

export const framesCommand = (editor: Editor, { blobs }: Pick<StoredBoard, 'blobs'>): Command => ({
  id: 'frames',
  section: 'board',
  label: () => t('Frames'),
  keys: ['Shift+F'],
  forViewers: true,
  run: () => void openPanel(() => import('./FramesPanel.svelte'), { editor, blobs }),
})
