import { atom } from 'nanostores'
import type { Shape } from '../../core/board/shape'
import type { Editor } from '../../editor/editor'
import { boardToScreen } from '../../render/camera'
import type { Activities } from '../../workshop/activities'
import { openDialog } from '../kit/dialogs'

export function showThread(editor: Editor, activities: Activities, shape: Shape): void {
  const anchor = boardToScreen(editor.view.camera.get(), { x: shape.maxX, y: shape.minY })
  void openDialog(() => import('../comments/ThreadDialog.svelte'), {
    editor,
    activities,
    id: shape.id,
    anchor,
  })
}

/** A vote has just ended, and this person has yet to look. */
export const hasNewResults = atom(false)

export function showResults(editor: Editor, activities: Activities): void {
  hasNewResults.set(false)
  void openDialog(() => import('../voting/ResultsDialog.svelte'), { editor, activities })
}

export function showBallot(editor: Editor, { voting }: Activities): void {
  void openDialog(() => import('../voting/BallotDialog.svelte'), { board: editor.board, voting })
}

/** Shows a shape at a size that can be read. */
export function goTo({ view, selection }: Pick<Editor, 'view' | 'selection'>, shape: Shape): void {
  view.jumpTo(view.fitting(shape))
  selection.set([shape])
}
