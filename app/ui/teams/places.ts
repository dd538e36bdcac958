import Folder from '@lucide/svelte/icons/folder'
import FolderPlus from '@lucide/svelte/icons/folder-plus'
import FolderX from '@lucide/svelte/icons/folder-x'
import LogOut from '@lucide/svelte/icons/log-out'
import Monitor from '@lucide/svelte/icons/monitor'
import MonitorSmartphone from '@lucide/svelte/icons/monitor-smartphone'
import Pencil from '@lucide/svelte/icons/pencil'
import Users from '@lucide/svelte/icons/users'
import { language, t } from '../../core/language/translate'
import { ScreenList } from '../../core/screens/screen-list'
import type { BoardRecord } from '../../core/storage/library/library'
import type { Team } from '../../core/teams/team'
import type { Place, Section } from '../home/places'
import type { MenuItem } from '../kit/menu'
import ScreensPlace from '../screens/ScreensPlace.svelte'
import * as act from './actions'
import DevicesView from './DevicesView.svelte'
import { openTeams, placeOfTeam, teamName } from './page-teams'
import TeamView from './TeamView.svelte'

function foldersOf({ list }: Team): [id: string, name: string][] {
  const { compare } = new Intl.Collator(language(), { numeric: true })
  return Array.from(list.folders.all(), ([id, { name }]): [string, string] => [id, name]).sort(
    ([, a], [, b]) => compare(a, b),
  )
}

function placesOf(team: Team, id: string): Place[] {
  const { canEdit } = team
  // A newcomer has the list a moment before its boards are in their library.
  const isEmpty = team.isHere && team.list.all().length === 0
  const find = team.list.finder()
  const isOurs = (record: BoardRecord): boolean => team.boardsAmong([record]).length > 0
  const common = (folder?: string): Partial<Place> => ({
    view: { component: TeamView, props: { team } },
    ...(canEdit && {
      take: (record) => act.moveTo(team, record, folder),
      newBoard: () => act.newBoardIn(team, folder),
    }),
  })
  const whole: Place = {
    ...common(),
    id,
    label: teamName(team),
    icon: Users,
    emptyText: !isEmpty
      ? undefined
      : canEdit
        ? t('Make a board here, or drag one onto the team. Every member gets it.')
        : t('This team has no boards yet.'),
    holds: isOurs,
    menu: () => [
      [
        { label: t('Rename'), icon: Pencil, disabled: !canEdit, run: () => act.renameTeam(team) },
        { label: t('New folder'), icon: FolderPlus, disabled: !canEdit, run: () => act.newFolderIn(team) },
      ],
      [{ label: t('Leave team'), icon: LogOut, danger: true, run: () => act.leave(team) }],
    ],
  }
  const folders = foldersOf(team).map(([folder, label]): Place => ({
    ...common(folder),
    id: `${id}:${folder}`,
    label,
    icon: Folder,
    isNested: true,
    emptyText: t('This folder is empty.'),
    holds: (record) => isOurs(record) && team.list.folderOf(find(record)?.id ?? '') === folder,
    menu: canEdit
      ? () => [
          [
            { label: t('Rename'), icon: Pencil, run: () => act.renameFolder(team, folder) },
            { label: t('Remove folder'), icon: FolderX, run: () => act.removeFolder(team, folder) },
          ],
        ]
      : undefined,
  }))
  const count = new ScreenList(team).all().length
  const screens: Place = {
    id: `${id}/screens`,
    label: t('Screens'),
    icon: Monitor,
    isNested: true,
    count: count || undefined,
    view: { component: ScreensPlace, props: { team } },
    newBoard: whole.newBoard,
  }
  return [whole, ...folders, ...(canEdit || count > 0 ? [screens] : [])]
}

const teamsOfPeople = (): Team[] =>
  openTeams.teams
    .get()
    .filter(({ kind }) => kind === 'team')
    .sort((a, b) => teamName(a).localeCompare(teamName(b)))

/** The teams' part of Home's sidebar. */
export function teamsSection(): Section {
  const teams = teamsOfPeople()
  const places = teams.flatMap((team) => {
    const id = placeOfTeam(team.access)
    // Someone who was left out and has been invited again has the team twice, until the two copies are joined.
    const isOutdone = teams.some((other) => other !== team && placeOfTeam(other.access) === id)
    return placesOf(team, isOutdone && team.opened.sharing.isOut.get() ? `team:${team.record.id}` : id)
  })
  const devices = act.ownDevices() ?? openTeams.teams.get().find(({ kind }) => kind === 'devices')
  return {
    id: 'teams',
    label: t('Teams'),
    add: { label: t('New team'), run: act.newTeam },
    places: [
      ...new Map(places.map((place) => [place.id, place])).values(),
      {
        id: act.DEVICES,
        label: t('My devices'),
        icon: MonitorSmartphone,
        view: { component: DevicesView, props: { team: devices } },
      },
    ],
  }
}

/** What a board's menu offers for teams. */
export function teamItems(record: BoardRecord): MenuItem[] {
  const own = act.teamsOf(record)
  const groups = teamsOfPeople()
    .filter(({ canEdit }) => canEdit)
    .map((team) => {
      const filed = team.list.folderOf(team.list.finder()(record)?.id ?? '')
      const choice = (label: string, folder?: string): MenuItem => ({
        label,
        checked: own.includes(team) && filed === folder,
        run: () => act.moveTo(team, record, folder),
      })
      const name = teamName(team)
      return [choice(name), ...foldersOf(team).map(([folder, label]) => choice(`${name} / ${label}`, folder))]
    })
  const exits = own
    .filter(({ canEdit }) => canEdit)
    .map((team) => ({ label: t('Move out of the team'), icon: LogOut, run: () => act.takeOut(team, record) }))
  return [{ label: t('Move to team'), icon: Users, groups }, ...exits]
}
