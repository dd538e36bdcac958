import { kindOf } from '../../core/board/kinds'
import type { Shape } from '../../core/board/shape'
import type { Editor } from '../../editor/editor'
import { showError } from '../kit/toasts'
import type { FilePorts } from './ports'
import { loadImporting } from './tasks'

/** The selected shape, if it is a lone text of several lines. */
export function selectedLines({ selection }: Pick<Editor, 'selection'>): Shape | undefined {
  const { shapes, unlocked } = selection.now
  const shape = shapes.length === 1 ? shapes[0] : undefined
  return shape && kindOf(shape).isBareText && unlocked.length > 0 && shape.text.trim().includes('\n')
    ? shape
    : undefined
}

export function splitIntoNotes(ports: FilePorts, id: string): void {
  loadImporting()
    .then((importing) => importing.splitIntoNotes(ports, id))
    .catch(showError)
}
