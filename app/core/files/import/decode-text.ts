import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-browser.js'
import { language } from '../../language/translate'

/** Excel saves in the code page of its user's language. */
const CODE_PAGES: Readonly<Record<string, string>> = { ja: 'shift_jis', zh: 'gb18030' }

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes)
    return true
  } catch {
    return false
  }
}

/** The text in a file. One that is not Unicode does not name its encoding, which is then a guess. */
export function decodeText(bytes: Uint8Array): { text: string; isGuess: boolean } {
  const isGuess = !getBOMEncoding(bytes) && !isUtf8(bytes)
  const encoding = isGuess ? (CODE_PAGES[language().slice(0, 2)] ?? 'windows-1252') : 'utf-8'
  return { text: legacyHookDecode(bytes, encoding), isGuess }
}
