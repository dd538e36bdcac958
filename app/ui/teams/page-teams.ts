import { atom } from 'nanostores'
import type { Access } from '../../core/access/keys'
import { lineageOf } from '../../core/access/lineage'
import { t } from '../../core/language/translate'
import { OpenTeams } from '../../core/teams/open-teams'
import type { Team } from '../../core/teams/team'
import { refreshBoards } from '../home/boards'
import { teamOptions } from './options'

/** This browser's teams, which Home keeps open. */
export const openTeams = new OpenTeams(teamOptions, () => void refreshBoards())

/** The team that was made or joined on this page, whose members may not know this person by name yet. */
export const justJoined = atom('')

/** It stays the same when a team's link is reset. */
export const placeOfTeam = ({ own, room }: Access): string => `team:${lineageOf(own, room)}`

export const teamName = ({ kind, name }: Team): string =>
  kind === 'devices' ? t('My devices') : name || t('New team')
