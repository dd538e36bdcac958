import { atom } from 'nanostores'
import type { Shape } from '../../board/shape'
import type { Editor } from '../../editor/editor'
import { boardToScreen } from '../../render/camera'
import type { Working } from '../../workshop/working/working'
import { openDialog } from '../kit/dialogs'

export function showThread(editor: Editor, working: Working, shape: Shape): void {
  const anchor = boardToScreen(editor.view.camera.get(), { x: shape.maxX, y: shape.minY })
  void openDialog(() => import('./ThreadDialog.svelte'), { editor, working, id: shape.id, anchor })
}

/** A vote has just ended, and this person has yet to look. */
export const hasNewResults = atom(false)

export function showResults(editor: Editor, working: Working): void {
  hasNewResults.set(false)
  void openDialog(() => import('./ResultsDialog.svelte'), { editor, working })
}

export function showBallot(editor: Editor, { voting }: Working): void {
  void openDialog(() => import('./BallotDialog.svelte'), { board: editor.board, voting })
}

/** Shows a shape at a size that can be read. */
export function goTo({ view, selection }: Pick<Editor, 'view' | 'selection'>, shape: Shape): void {
  view.jumpTo(view.fitting(shape))
  selection.set([shape])
}
