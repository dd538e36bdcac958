import type { Activity } from '../../core/agenda/steps'
import { newSpec, titleOf } from '../../core/board/voting/spec'
import { t } from '../../core/language/translate'

/** What a step can start, each as it first is. */
export const ACTIVITY_CHOICES = {
  none: { label: () => t('None'), make: () => undefined },
  writing: { label: () => t('Private writing'), make: () => ({ kind: 'writing' }) },
  round: { label: () => t('Vote or poll'), make: () => newSpec('dots') },
  breakouts: { label: () => t('Breakout groups'), make: () => ({ kind: 'breakouts', groups: 3 }) },
} as const satisfies Record<string, { label(): string; make(): Activity | undefined }>
export type ActivityChoice = keyof typeof ACTIVITY_CHOICES

export const choiceOf = (activity: Activity | undefined): ActivityChoice =>
  !activity ? 'none' : 'question' in activity ? 'round' : activity.kind

export const describeActivity = (activity: Activity): string =>
  'question' in activity ? titleOf(activity) : ACTIVITY_CHOICES[activity.kind].label()
