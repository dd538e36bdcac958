import { hex } from '@scure/base'
import { browserStore } from '../../browser/storage/store'
import type { Access } from '../../core/access/keys'
import { t } from '../../core/language/translate'
import { findBoard, type BoardRecord } from '../../core/storage/library/library'
import { joinTeam, makeTeam } from '../../core/teams/joining'
import { accessOf, makeBoardIn, moveIn, moveOut } from '../../core/teams/moves'
import { sharesAllWith } from '../../core/teams/own-devices'
import type { Team } from '../../core/teams/team'
import { boards, refreshBoards } from '../home/boards'
import { goTo, RECENT } from '../home/places'
import { titleOf } from '../home/wording'
import { confirm, openDialog } from '../kit/dialogs'
import { showError, toast } from '../kit/toasts'
import { teamOptions } from './options'
import { justJoined, openTeams, placeOfTeam, teamName } from './page-teams'

export const DEVICES = 'devices'

/** Runs a change, shows its failure if any, and lists the boards afresh. */
async function change(work: () => unknown): Promise<void> {
  try {
    await work()
  } catch (error) {
    showError(error)
  }
  await refreshBoards()
}

function askName(title: string, name: string, work: (name: string) => unknown): void {
  const onname = (typed: string): Promise<void> => change(() => work(typed))
  void openDialog(() => import('../home/NameDialog.svelte'), { title, name, onname })
}

export const invite = (team: Team): Promise<void> =>
  openDialog(() => import('./InviteDialog.svelte'), { team })

export const showMembers = (team: Team): Promise<void> =>
  openDialog(() => import('./MembersDialog.svelte'), { team })

/** `removed` is the device that the reset is meant to leave out. */
export const showRemoval = (team: Team, removed?: string): Promise<void> =>
  openDialog(() => import('./RemoveDialog.svelte'), { team, removed })

async function show(access: Access): Promise<void> {
  await openTeams.refresh()
  justJoined.set(placeOfTeam(access))
  goTo(access.own.kind === 'devices' ? DEVICES : placeOfTeam(access))
}

export function newTeam(): void {
  askName(t('New team'), '', async (name) => show(accessOf(await makeTeam('team', name, teamOptions))))
}

/** Whoever holds a link for devices gets everything, so it is never taken up without asking. */
export async function acceptInvitation(access: Access): Promise<void> {
  const known = await findBoard(browserStore, access.room)
  const mayJoin =
    access.own.kind === 'team' ||
    (known && sharesAllWith(browserStore, known)) ||
    (await confirm({
      title: t('Is this link from your own device?'),
      message: t(
        'Whoever made it gets all the boards and teams in this browser, with your rights, now and later. Go on only if you made it yourself.',
      ),
      action: t('Yes, join my devices'),
    }))
  if (!mayJoin) return
  await joinTeam(browserStore, access)
  await show(access)
}

export const ownDevices = (): Team | undefined =>
  openTeams.teams.get().findLast(({ kind, opened }) => kind === 'devices' && !opened.sharing.isOut.get())

export function addDevice(): Promise<void> {
  return change(async () => {
    if (!ownDevices()) await makeTeam('devices', '', teamOptions)
    await openTeams.refresh()
    const team = ownDevices()
    if (team) await invite(team)
  })
}

export const renameTeam = (team: Team): void =>
  askName(t('Rename team'), team.name, (name) => team.rename(name))

export async function leave(team: Team): Promise<void> {
  const members = team.roster.members()
  const isOnlyOwner = team.access.owner && members.length > 1 && members[1]?.role !== 'owner'
  const question =
    team.kind === 'devices'
      ? {
          title: t('Disconnect this device?'),
          message: t(
            'It keeps the boards that it has. New boards no longer pass between it and your other devices.',
          ),
          action: t('Disconnect'),
        }
      : {
          title: t('Leave “{name}”?', { name: teamName(team) }),
          message: [
            t(
              'Its boards go to your bin, except those that you made or own. To come back, you need the team’s link.',
            ),
            isOnlyOwner ? t('You are its only owner, so nobody will be able to remove a member.') : '',
          ].join(' '),
          action: t('Leave team'),
        }
  if (!(await confirm({ ...question, danger: true }))) return
  if (team.kind === 'team') goTo(RECENT, 'replace')
  await change(() => openTeams.leave(team))
}

/** A second press, while the first board is being made or the page is leaving for it, makes no other. */
let isMakingBoard = false

export async function newBoardIn(team: Team, folder?: string): Promise<void> {
  if (isMakingBoard) return
  isMakingBoard = true
  try {
    const address = await makeBoardIn(team, folder)
    // Closing the team sends its list to the server.
    await openTeams.stop()
    location.assign(`./${address}`)
  } catch (error) {
    isMakingBoard = false
    showError(error)
  }
}

export const teamsOf = (record: BoardRecord): Team[] =>
  openTeams.teams.get().filter((team) => team.kind === 'team' && team.boardsAmong([record]).length > 0)

/** A board is in one team at a time. */
export function moveTo(team: Team, record: BoardRecord, folder?: string): Promise<void> {
  return change(async () => {
    const before = teamsOf(record)
    const others = before.filter((other) => other !== team && other.canEdit)
    await moveIn(team, record, folder)
    for (const other of others) await moveOut(other, record)
    if (!before.includes(team))
      toast(t('Everyone in “{name}” now gets “{title}”.', { name: teamName(team), title: titleOf(record) }))
  })
}

export async function takeOut(team: Team, record: BoardRecord): Promise<void> {
  const agreed = await confirm({
    title: t('Move “{title}” out of the team?', { title: titleOf(record) }),
    message: t(
      'You keep it, and so do its owners. The other members’ copies go to their bins, and their links work until an owner of the board resets them.',
    ),
    action: t('Move out'),
  })
  if (agreed) await change(() => moveOut(team, record))
}

export function newFolderIn(team: Team): void {
  askName(t('New folder'), '', (name) => {
    const folder = hex.encode(team.random(8))
    team.list.folders.set(folder, { name })
    goTo(`${placeOfTeam(team.access)}:${folder}`)
  })
}

export function renameFolder({ list }: Team, folder: string): void {
  askName(t('Rename folder'), list.folders.get(folder)?.name ?? '', (name) =>
    list.folders.set(folder, { name }),
  )
}

export async function removeFolder(team: Team, folder: string): Promise<void> {
  const find = team.list.finder()
  const mayGoOn =
    !boards.get().some((record) => team.list.folderOf(find(record)?.id ?? '') === folder) ||
    (await confirm({
      title: t('Remove the folder “{name}”?', { name: team.list.folders.get(folder)?.name ?? '' }),
      message: t('Its boards stay in the team.'),
      action: t('Remove folder'),
    }))
  if (!mayGoOn) return
  goTo(placeOfTeam(team.access), 'replace')
  await change(() => team.list.folders.delete(folder))
}
