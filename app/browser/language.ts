import type { Messages } from '@lingui/core'
import { speak } from '../core/language/translate'

const CATALOGUES = import.meta.glob<Messages>('../core/language/catalogues/*.json', { import: 'default' })

/** Takes the first of the browser's languages that Meshboard speaks. Nothing is shown before it resolves. */
export async function loadLanguage(): Promise<void> {
  for (const locale of navigator.languages) {
    const [base] = locale.split('-')
    const load = CATALOGUES[`../core/language/catalogues/${base}.json`]
    if (!load && base !== 'en') continue
    // A board in English is better than no board.
    const messages = await load?.().catch(() => undefined)
    if (messages) speak((document.documentElement.lang = locale), messages)
    return
  }
}
