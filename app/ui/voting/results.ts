import { atom } from 'nanostores'
import { tick } from 'svelte'
import type { Round } from '../../core/board/voting/rounds'
import type { RoundSpec } from '../../core/board/voting/spec'
import { t } from '../../core/language/translate'
import type { Editor } from '../../editor/editor'
import type { Voting } from '../../workshop/voting/voting'
import { chromeMode } from '../chrome/panels'
import { openPanel } from '../chrome/side-panel'
import { openDialog } from '../kit/dialogs'

/** The round that has just ended, while this person has yet to look. */
export const unseenRound = atom<string | null>(null)
/** The round that is unfolded in the side panel. */
export const shownRound = atom<string | null>(null)

export const lateText = ({ late }: Round): string =>
  t('{late, plural, one {# late answer is not counted} other {# late answers are not counted}}', { late })

export async function showResults(editor: Editor, voting: Voting, id: string): Promise<void> {
  unseenRound.set(null)
  voting.refresh()
  if (chromeMode.get() !== 'full')
    return openDialog(() => import('./ResultsDialog.svelte'), { board: editor.board, voting, id })
  await openPanel(() => import('./ResultsPanel.svelte'), { editor, voting })
  // A panel that this one replaces lets go of its round first.
  await tick()
  shownRound.set(id)
}

export function askQuestion(editor: Editor, voting: Voting, first: RoundSpec): void {
  void openDialog(() => import('./VoteDialog.svelte'), { editor, voting, first })
}
