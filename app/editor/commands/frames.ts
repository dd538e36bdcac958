import { isFrame } from '../../core/board/kinds'
import type { Shape } from '../../core/board/shape'
import { t } from '../../core/language/translate'
import { frameSelection, toFrame } from '../actions/frames'
import type { Parts } from '../parts'
import type { Command } from './command'

export function frameCommands(parts: Parts): Command[] {
  const { board, selection } = parts
  const frames = (): Shape[] => selection.now.unlocked.filter(isFrame)
  const areClipping = (): boolean => frames().length > 0 && frames().every(({ clips }) => clips)
  return [
    {
      id: 'arrange.frame',
      section: 'arrange',
      label: () => t('Frame the selection'),
      keys: ['Mod+Alt+G'],
      enabled: () => toFrame(parts).length > 0,
      run: () => frameSelection(parts),
    },
    {
      id: 'arrange.clip',
      section: 'arrange',
      label: () => t('Hide what sticks out'),
      enabled: () => frames().length > 0,
      checked: areClipping,
      run() {
        const clips = !areClipping()
        board.edit((edit) => frames().forEach(({ id }) => edit.update(id, { clips })))
      },
    },
  ]
}
