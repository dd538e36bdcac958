import { t } from '../language/translate'

export const viewOnlyError = (): Error =>
  new Error(t('This link can only view the board. Ask for an edit link, or make a copy.'))
