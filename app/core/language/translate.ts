import { setupI18n, type Messages } from '@lingui/core'
import { compileMessage } from '@lingui/message-utils/compileMessage'

const i18n = setupI18n({ locale: 'en', messages: { en: {} } }).setMessagesCompiler(compileMessage)

/** Words for the user. The English text, in ICU message format, is its own key: pass a literal. */
export function t(message: string, values?: Record<string, string | number>): string {
  return i18n._(message, values)
}

/** The language in use, for `Intl`, with the browser's region. */
export const language = (): string => i18n.locale

export function speak(locale: string, messages: Messages): void {
  i18n.loadAndActivate({ locale, messages })
}
