import type { Step } from '../../core/agenda/steps'
import type { Board } from '../../core/board/board'
import { t } from '../../core/language/translate'

/** A step with no name goes by its frame's. */
export const nameOfStep = (board: Pick<Board, 'get'>, step: Step): string =>
  step.name.trim() || board.get(step.frame)?.text.trim() || t('Step')
