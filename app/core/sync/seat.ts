import type { Access } from '../access/keys'
import type { Session } from './session'

/** The room that a tab is in. `isOut` says that its links were reset, and that this copy stays behind. */
export interface Seat {
  readonly access: Access
  readonly session: Session
  readonly isOut: boolean
}
