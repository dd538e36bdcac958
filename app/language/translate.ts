import { setupI18n, type Messages } from '@lingui/core'
import { compileMessage } from '@lingui/message-utils/compileMessage'

const i18n = setupI18n({ locale: 'en', messages: { en: {} } }).setMessagesCompiler(compileMessage)

/** Words for the user. The English text, in ICU message format, is its own key: pass a literal. */
export function t(message: string, values?: Record<string, string | number>): string {
  return i18n._(message, values)
}

/** The language in use, for `Intl`, with the browser's region. */
export const language = (): string => i18n.locale

/** Takes the first of the browser's languages that Meshboard speaks. Nothing is shown before it resolves. */
export async function loadLanguage(): Promise<void> {
  // Not at the top: the benchmarks run the app's modules in plain Node.
  const catalogues = import.meta.glob<Messages>('./catalogues/*.json', { import: 'default' })
  for (const locale of navigator.languages) {
    const [base] = locale.split('-')
    const load = catalogues[`./catalogues/${base}.json`]
    if (!load && base !== 'en') continue
    // A board in English is better than no board.
    const messages = await load?.().catch(() => undefined)
    if (messages) i18n.loadAndActivate({ locale: (document.documentElement.lang = locale), messages })
    return
  }
}
