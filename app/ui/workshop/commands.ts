import ArrowDownWideNarrow from '@lucide/svelte/icons/arrow-down-wide-narrow'
import EyeOff from '@lucide/svelte/icons/eye-off'
import Palette from '@lucide/svelte/icons/palette'
import SendHorizontal from '@lucide/svelte/icons/send-horizontal'
import UserRound from '@lucide/svelte/icons/user-round'
import { isNote } from '../../core/board/kinds'
import type { Shape } from '../../core/board/shape'
import { withContent } from '../../core/board/containers'
import type { Command } from '../../editor/commands/command'
import type { Editor } from '../../editor/editor'
import { nextTask } from '../../core/board/next-task'
import { t } from '../../core/language/translate'
import { sortNotes, type SortKey } from '../../workshop/notes/sort'
import type { Activities } from '../../workshop/activities'
import type { Naming } from '../changes/naming'
import { addIcons } from '../commands/icons'
import { confirm, openDialog } from '../kit/dialogs'
import { showError } from '../kit/toasts'

type Entry = Omit<Command, 'section'>

const SORT_LABELS: Record<SortKey, () => string> = {
  colour: () => t('Sort notes by colour'),
  author: () => t('Sort notes by author'),
  votes: () => t('Sort notes by votes'),
}

/** They sort the selected notes, or else those on screen. */
function sortCommands({ board, selection, view }: Editor): Entry[] {
  function notes(): Shape[] {
    const { shapes } = selection.now
    const isLooseNote = (shape: Shape): boolean => isNote(shape) && board.mayChange(shape)
    const selected = withContent(board, shapes).filter(isLooseNote)
    if (selected.length > 1) return selected
    // A frame's notes are sorted together, though some may be off screen.
    return withContent(board, board.search(view.bounds())).filter(isLooseNote)
  }
  return (Object.keys(SORT_LABELS) as SortKey[]).map((key) => ({
    id: `sort.${key}`,
    label: SORT_LABELS[key],
    enabled: () => notes().length > 1,
    run: () => void sortNotes(board, notes(), key, nextTask).catch(showError),
  }))
}

export function activityCommands(editor: Editor, activities: Activities, naming: Naming): Command[] {
  const { writing } = activities
  addIcons({
    'work.note': SendHorizontal,
    'work.private': EyeOff,
    'sort.colour': Palette,
    'sort.author': UserRound,
    'sort.votes': ArrowDownWideNarrow,
  })

  // Anyone who can edit may do this, so a stray tap must not.
  async function reveal(): Promise<void> {
    const message = t('Everyone’s private notes go onto the board.')
    if (await confirm({ title: t('Reveal the notes?'), message, action: t('Reveal') })) writing.reveal()
  }

  const isWriting = (): boolean => writing.round.get() !== null
  const entries: Entry[] = [
    {
      id: 'work.note',
      label: () => t('Quick note…'),
      keys: ['Shift+N'],
      run: () =>
        void openDialog(() => import('../notes/QuickNoteDialog.svelte'), { editor, activities, naming }),
    },
    {
      id: 'work.private',
      leads: true,
      label: () => (isWriting() ? t('Reveal the notes…') : t('Start private writing')),
      run: () => (isWriting() ? void reveal() : writing.start()),
    },
    ...sortCommands(editor),
  ]
  return entries.map((entry) => ({ ...entry, section: 'workshop' }))
}
