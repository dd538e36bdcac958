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

/** The symbols that Latin layouts (Dvorak, AZERTY, Colemak, BÉPO) have where QWERTY has a letter. */
// prettier-ignore
const LATIN_SYMBOLS: Readonly<Record<string, string>> = {
  Q: `'"`, W: ',<', E: '.>', Z: ';:', M: ',?', P: ';:', V: '.:', N: "'?", G: ',;', Y: '^!',
}

/**
 * The shortcuts that a key press could mean, best first, written as `Mod+Alt+Shift+Key`. A Latin letter or
 * a symbol goes by what it types, wherever it sits. Digits, and the letter keys of other scripts, go by position,
 * even those that type a symbol, as Q does in Greek and Hebrew.
 */
export function shortcutsFor({ key, code, mod, alt, shift }: KeyInput): string[] {
  const held = `${mod ? 'Mod+' : ''}${alt ? 'Alt+' : ''}`
  const shifted = `${held}${shift ? 'Shift+' : ''}`
  const isNamedKey = /^[A-Z][A-Za-z\d]+$/.test(key) && !/^(Dead|Process|Unidentified)$/.test(key)
  if (isNamedKey) return [shifted + key]
  if (/^[a-z]$/i.test(key)) return [shifted + key.toUpperCase()]

  const letter = /^Key([A-Z])$/.exec(code)?.[1]
  if (letter) return [LATIN_SYMBOLS[letter]?.includes(key) ? held + key : shifted + letter]

  const digit = /^Digit(\d)$/.exec(code)?.[1]
  const byPosition = digit ?? KEYS_BY_CODE[code]
  const symbol = key === '؟' ? '?' : /^[!-~]$/.exec(key)?.[0]
  // Shift is part of typing a symbol, so it does not count there.
  const meanings = [symbol && held + symbol, byPosition && shifted + byPosition]
  // Shift+0 types "=" on a German keyboard, and must still be Shift+0.
  return (digit && shift ? meanings.reverse() : meanings).filter((meaning) => meaning !== undefined)
}
