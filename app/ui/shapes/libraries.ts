import { atom, onMount } from 'nanostores'
import { t } from '../../core/language/translate'
import { OpenTeams } from '../../core/teams/open-teams'
import { teamItems } from '../../core/teams/saved-items'
import type { Team } from '../../core/teams/team'
import { showError } from '../kit/toasts'
import { teamOptions } from '../teams/options'
import { myLibrary, type Library } from './library-actions'

const mine = myLibrary()

const libraryOf = (team: Team): Library => ({
  name: () => team.name || t('New team'),
  canEdit: () => team.canEdit,
  revision: team.revision,
  items: teamItems(team),
})

/** My library, and that of each team. The teams are kept open for as long as this is listened to. */
export const libraries = atom<readonly Library[]>([mine])

onMount(libraries, () => {
  const open = new OpenTeams(teamOptions)
  const stopListening = open.teams.listen((teams) =>
    libraries.set([mine, ...teams.filter(({ kind }) => kind === 'team').map(libraryOf)]),
  )
  open.refresh().catch(showError)
  return () => {
    stopListening()
    libraries.set([mine])
    open.stop().catch(showError)
  }
})
