import { t } from '../../core/language/translate'

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent)

const SYMBOLS: Readonly<Record<string, string>> = {
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
  Escape: 'Esc',
  ...(IS_APPLE && { Mod: '⌘', Alt: '⌥', Shift: '⇧', Enter: '↩', Backspace: '⌫', Delete: '⌦' }),
}

const WORDS: Readonly<Record<string, () => string>> = {
  Mod: () => t('Ctrl'),
  Shift: () => t('Shift'),
  Delete: () => t('Del'),
  Space: () => t('Space'),
}

/** The keys of a shortcut such as `Mod+Shift+Z`, as this device's keyboard labels them. */
export function keyNames(shortcut: string): string[] {
  // The last key may itself be a plus.
  return shortcut.split(/\+(?=.)/).map((key) => SYMBOLS[key] ?? WORDS[key]?.() ?? key)
}

export const shortcutText = (shortcut: string): string => keyNames(shortcut).join(IS_APPLE ? '' : '+')

/** The form that `aria-keyshortcuts` takes. */
export const ariaShortcut = (shortcut: string): string =>
  shortcut.replace('Mod', IS_APPLE ? 'Meta' : 'Control').replace(/\+$/, 'Plus')
