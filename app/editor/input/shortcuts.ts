import type { KeyInput } from './events'

const KEYS_BY_CODE: Readonly<Record<string, string>> = {
  BracketLeft: '[',
  BracketRight: ']',
  Comma: ',',
  Period: '.',
  Quote: "'",
  Slash: '/',
  Minus: '-',
  Equal: '=',
}

/**
 * The shortcuts that a key press could mean, best first, written as `Mod+Alt+Shift+Key`. A Latin letter or
 * a symbol goes by what it types, wherever it sits. Digits, and the letters of other scripts, go by position.
 */
export function shortcutsFor({ key, code, mod, alt, shift }: KeyInput): string[] {
  const held = `${mod ? 'Mod+' : ''}${alt ? 'Alt+' : ''}`
  const shifted = `${held}${shift ? 'Shift+' : ''}`
  const isNamedKey = /^[A-Z][A-Za-z\d]+$/.test(key) && key !== 'Dead' && key !== 'Process'
  if (isNamedKey) return [shifted + key]
  if (/^[a-z]$/i.test(key)) return [shifted + key.toUpperCase()]

  const digit = /^Digit(\d)$/.exec(code)?.[1]
  const isSymbol = /^[!-~]$/.test(key)
  const byPosition = digit ?? KEYS_BY_CODE[code] ?? (isSymbol ? undefined : /^Key([A-Z])$/.exec(code)?.[1])
  // Shift is part of typing a symbol, so it does not count there.
  const meanings = [isSymbol ? held + key : undefined, byPosition && shifted + byPosition]
  // Shift+0 types "=" on a German keyboard, and must still be Shift+0.
  return (digit && shift ? meanings.reverse() : meanings).filter((meaning) => meaning !== undefined)
}
