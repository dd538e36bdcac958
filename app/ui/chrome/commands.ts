import type { Shape } from '../../core/board/shape'
import { setLink } from '../../editor/actions/organize'
import { flushSync, tick } from 'svelte'
import type { Command } from '../../editor/commands/command'
import type { Editor } from '../../editor/editor'
import { TOOLS } from '../../editor/tools'
import { t } from '../../core/language/translate'
import { withAllCommands } from '../commands/all-commands'
import { openDialog } from '../kit/dialogs'
import { THEME_CHOICES, themeChoice } from '../kit/theme'
import { focusField, toggleStyleFocus } from './focus'
import { FIELD_IDS, panels } from './panels'

const THEME_LABELS = {
  system: () => t('Theme of this device'),
  light: () => t('Light theme'),
  dark: () => t('Dark theme'),
}

/** The commands that open a part of the interface. */
/** A shape's own link, or else the first in its text. */
const linkOf = (shape?: Shape | null): string | undefined =>
  shape?.link ?? shape?.runs?.find(({ link }) => link)?.link

export function chromeCommands({
  board,
  selection,
  commands,
  tool,
}: Pick<Editor, 'board' | 'selection' | 'commands' | 'tool'>): Command[] {
  async function openPalette(): Promise<void> {
    let chosen = ''
    const onchoose = (id: string): string => (chosen = id)
    await openDialog(() => withAllCommands(commands, import('../commands/PaletteDialog.svelte')), {
      commands,
      onchoose,
    })
    // Focus goes back first, so that whatever the command opens can take it.
    await tick()
    commands.run(chosen)
  }

  return [
    {
      id: 'board.rename',
      section: 'board',
      label: () => t('Rename board'),
      run: () => focusField(FIELD_IDS.title),
    },
    {
      id: 'edit.link',
      section: 'edit',
      label: () => (selection.now.only?.link ? t('Edit link…') : t('Add link…')),
      keys: ['Shift+L'],
      enabled: () => selection.now.unlocked.length > 0,
      run: () =>
        void openDialog(() => import('./LinkDialog.svelte'), {
          before: selection.now.unlocked.find((shape) => shape.link)?.link ?? '',
          onsave: (link) => setLink({ board, selection }, link),
        }),
    },
    {
      id: 'edit.openLink',
      section: 'edit',
      label: () => t('Open link'),
      keys: ['Alt+Enter'],
      forViewers: true,
      enabled: () => !!linkOf(selection.now.only),
      run: () => open(linkOf(selection.now.only), '_blank', 'noreferrer'),
    },
    {
      id: 'view.search',
      section: 'view',
      label: () => t('Search the board'),
      keys: ['Mod+F'],
      forViewers: true,
      run() {
        panels.search.set(true)
        focusField(FIELD_IDS.search)
      },
    },
    {
      id: 'view.minimap',
      section: 'view',
      label: () => t('Minimap'),
      keys: ['M'],
      forViewers: true,
      checked: () => panels.minimap.get(),
      run: () => panels.minimap.set(!panels.minimap.get()),
    },
    {
      id: 'keyboard.style',
      section: 'keyboard',
      label: () => t('Go to the style bar, and back'),
      keys: ['S'],
      enabled: () => selection.now.ids.size > 0 || TOOLS[tool.get()].role !== 'looks',
      run() {
        flushSync()
        void toggleStyleFocus()
      },
    },
    ...THEME_CHOICES.map((choice): Command => ({
      id: `theme.${choice}`,
      section: 'preferences',
      label: THEME_LABELS[choice],
      forViewers: true,
      checked: () => themeChoice.get() === choice,
      run: () => themeChoice.set(choice),
    })),
    {
      id: 'help.palette',
      section: 'help',
      label: () => t('Find a command'),
      keys: ['Mod+K', 'Mod+/', '/'],
      forViewers: true,
      run: () => void openPalette(),
    },
    {
      id: 'help.shortcuts',
      section: 'help',
      label: () => t('Keyboard shortcuts'),
      keys: ['?'],
      forViewers: true,
      run: () =>
        void openDialog(() => withAllCommands(commands, import('../commands/ShortcutsDialog.svelte')), {
          commands,
        }),
    },
  ]
}
