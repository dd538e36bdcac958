import type { WritableAtom } from 'nanostores'
import type { Editor } from '../../editor/editor'
import type { Activities } from '../../workshop/activities'
import type { Agenda } from '../../workshop/agenda/agenda'
import type { Presenting } from '../../workshop/presenting/presenting'

/** What the agenda's controls are handed. */
export interface AgendaHost {
  readonly editor: Editor
  readonly agenda: Agenda
  readonly activities: Activities
  readonly presenting: Presenting
  /** The step that this person has said that they are done with. */
  readonly doneWith: WritableAtom<string | null>
}
