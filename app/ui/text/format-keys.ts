import {
  chainCommands,
  deleteSelection,
  joinTextblockBackward,
  joinTextblockForward,
} from 'prosemirror-commands'
import { undoInputRule } from 'prosemirror-inputrules'
import { keydownHandler } from 'prosemirror-keymap'
import type { Command } from 'prosemirror-state'
import { t } from '../../core/language/translate'
import {
  clearFormatting,
  indentBy,
  liftLine,
  newLine,
  selectAllLetters,
  stepOut,
  toggleBlock,
  toggleFormat,
} from './format-commands'
import { openFence } from './markdown-rules'

export interface FormatAction {
  label(): string
  /** Written as in the table of commands. */
  readonly keys: string
  readonly run: Command
}

/** What the keys and the bar's buttons share. */
export const FORMAT_ACTIONS = {
  bold: { label: () => t('Bold text'), keys: 'Mod+B', run: toggleFormat('bold') },
  italic: { label: () => t('Italic'), keys: 'Mod+I', run: toggleFormat('italic') },
  underline: { label: () => t('Underline'), keys: 'Mod+U', run: toggleFormat('underline') },
  strike: { label: () => t('Strikethrough'), keys: 'Mod+Shift+X', run: toggleFormat('strike') },
  code: { label: () => t('Inline code'), keys: 'Mod+E', run: toggleFormat('code') },
  math: { label: () => t('Formula'), keys: 'Mod+Shift+E', run: toggleFormat('math') },
  highlight: { label: () => t('Highlight'), keys: 'Mod+Shift+H', run: toggleFormat('highlight', 'yellow') },
  clear: { label: () => t('Clear formatting'), keys: 'Mod+\\', run: clearFormatting },
  heading1: {
    label: () => t('Heading {level}', { level: 1 }),
    keys: 'Mod+Alt+1',
    run: toggleBlock('heading1'),
  },
  heading2: {
    label: () => t('Heading {level}', { level: 2 }),
    keys: 'Mod+Alt+2',
    run: toggleBlock('heading2'),
  },
  heading3: {
    label: () => t('Heading {level}', { level: 3 }),
    keys: 'Mod+Alt+3',
    run: toggleBlock('heading3'),
  },
  number: { label: () => t('Numbered list'), keys: 'Mod+Shift+7', run: toggleBlock('number') },
  bullet: { label: () => t('Bulleted list'), keys: 'Mod+Shift+8', run: toggleBlock('bullet') },
  todo: { label: () => t('Checklist'), keys: 'Mod+Shift+9', run: toggleBlock('todo') },
  codeBlock: { label: () => t('Code block'), keys: 'Mod+Alt+C', run: toggleBlock('code') },
  mathBlock: { label: () => t('Formula on its own line'), keys: 'Mod+Alt+E', run: toggleBlock('math') },
  indent: { label: () => t('Indent'), keys: 'Tab', run: indentBy(1) },
  outdent: { label: () => t('Outdent'), keys: 'Shift+Tab', run: indentBy(-1) },
} satisfies Record<string, FormatAction>

const bindings = Object.values(FORMAT_ACTIONS).map(({ keys, run }) => [
  keys.replaceAll('+', '-').replace(/-.$/, (letter) => letter.toLowerCase()),
  run,
])

const enter = chainCommands(openFence, newLine)
const backspace = chainCommands(deleteSelection, liftLine, joinTextblockBackward)
const forwardDelete = chainCommands(deleteSelection, joinTextblockForward)

export const pressFormatKey = keydownHandler({
  ...Object.fromEntries(bindings),
  Enter: enter,
  'Shift-Enter': enter,
  Backspace: chainCommands(undoInputRule, backspace),
  'Shift-Backspace': backspace,
  'Mod-Backspace': backspace,
  'Alt-Backspace': backspace,
  Delete: forwardDelete,
  'Mod-Delete': forwardDelete,
  ArrowRight: stepOut,
  'Mod-a': selectAllLetters,
})
