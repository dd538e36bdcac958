import { atom } from 'nanostores'
import { createActivities } from '../../../app/workshop/activities'
import { syncedEditors } from '../editor/test-editor'

/** Editors on one board, each with private writing, voting and comments. */
export function team(count) {
  const editors = syncedEditors(count)
  editors.forEach((one, index) => {
    const isSaved = atom(true)
    Object.assign(one, { isSaved }, createActivities(one.editor, `device ${index}`, isSaved))
  })
  return editors
}
