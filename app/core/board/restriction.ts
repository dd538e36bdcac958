import { t } from '../language/translate'

/** Why a person cannot change a board just now, the weightiest first. */
export const RESTRICTIONS = ['removed', 'outdated', 'viewer', 'paused'] as const
export type Restriction = (typeof RESTRICTIONS)[number]

export function describeRestriction(restriction: Restriction): string {
  switch (restriction) {
    case 'removed':
      return t('You no longer have access to this board, so it cannot be changed. Make a copy to work on.')
    case 'outdated':
      return t('A newer Meshboard has changed this board. Your work is safe. Reload to update.')
    case 'viewer':
      return t('This link can only view the board. Ask for an edit link, or make a copy.')
    case 'paused':
      return t('Editing is paused. Try again when it is resumed.')
  }
}
