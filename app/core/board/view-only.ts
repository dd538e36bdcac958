import { t } from '../language/translate'

/** Why this person cannot change the board just now. */
export const viewOnlyError = ({ readOnly }: { readonly readOnly: boolean }): Error =>
  new Error(
    readOnly
      ? t('This link can only view the board. Ask for an edit link, or make a copy.')
      : t('Editing is paused. Try again when it is resumed.'),
  )
