import type { Color, ColorRole, Theme } from '../../core/board/palette'
import { t } from '../../core/language/translate'

/** What a colour is called, as it is painted. */
export function colorName(color: Color, role: ColorRole, theme: Theme): string {
  // prettier-ignore
  const names: Readonly<Record<string, string>> = {
    none: t('None'), grey: t('Grey'), red: t('Red'), orange: t('Orange'), yellow: t('Yellow'), green: t('Green'),
    teal: t('Teal'), blue: t('Blue'), violet: t('Violet'), pink: t('Pink'),
    // The dark theme swaps these two, but for notes.
    ...(theme === 'dark' && role !== 'note' ? { black: t('White'), white: t('Black') } : { black: t('Black'), white: t('White') }),
  }
  return names[color] ?? t('Other colour')
}
