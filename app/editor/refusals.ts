import { EditError } from '../core/board/edit-error'
import type { Parts } from './parts'

/** Runs what a person asked for, and tells them if the board refuses it. */
export function reportingRefusal(events: Parts['events'], action: () => void): void {
  try {
    action()
  } catch (error) {
    if (!(error instanceof EditError)) throw error
    events.emit('refused', error.message)
  }
}
