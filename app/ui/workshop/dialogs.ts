import { atom } from 'nanostores'
import type { Shape } from '../../core/board/shape'
import type { Editor } from '../../editor/editor'
import type { Activities } from '../../workshop/activities'
import { openDialog } from '../kit/dialogs'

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
