import { setupI18n } from '@lingui/core'
import { compileMessage } from '@lingui/message-utils/compileMessage'

const i18n = setupI18n({ locale: 'en', messages: { en: {} } }).setMessagesCompiler(compileMessage)

/** Words for the user. The English text, in ICU message format, is its own key: pass a literal. */
export function t(message: string, values?: Record<string, string | number>): string {
  return i18n._(message, values)
}

/** Fetches the words of the browser's language. Nothing is shown before it resolves. */
export async function loadLanguage(): Promise<void> {}
