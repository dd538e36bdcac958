import { randomBytes } from '@noble/hashes/utils.js'
import { accessFrom, newBoardAccess, type Access, type TeamKind } from '../access/keys'
import { deleteBoard } from '../storage/library/board-actions'
import { newRecord, reviseBoard, withKeys, type BoardRecord } from '../storage/library/library'
import type { Store } from '../storage/store'
import { agreeToShareAll, withdrawConsent } from './own-devices'
import { allRecords } from './records'
import { release } from './stock'
import { openByFragment, Team, type TeamOptions } from './team'
import { signIn } from './upkeep'
import { caughtUp } from './waiting'

/** Puts a team in the library. For a team of devices, this is the person's consent to give it all their boards. */
export async function joinTeam(store: Store, access: Access, isMadeHere = false): Promise<BoardRecord> {
  const known = { ...newRecord(access), isMadeHere, isAwaited: !isMadeHere, changedAt: Date.now() }
  const record = await reviseBoard(store, known, (stored) => ({
    ...withKeys(stored, access),
    binnedAt: null,
  }))
  if (access.own.kind === 'devices') agreeToShareAll(store, access.room)
  store.announce(record.rooms)
  return record
}

/** Stores a new team, which this device owns. */
export async function makeTeam(kind: TeamKind, name: string, options: TeamOptions): Promise<BoardRecord> {
  const access = accessFrom({ ...newBoardAccess(options.random ?? randomBytes).own, kind })
  const { fragment } = await joinTeam(options.store, access, true)
  const team = new Team(await openByFragment(fragment, options), options)
  team.rename(name)
  team.keys.publish()
  await signIn(team)
  team.opened.sharing.markShared()
  await team.opened.close()
  return team.record
}

/** Takes a team off this device, and closes it. Boards that were here only for a team of people go to the bin. */
export async function dropTeam(team: Team): Promise<void> {
  const { store } = team.options
  await signIn(team, true)
  await caughtUp(team.opened, team.clock)
  await team.opened.close()
  const records = await allRecords(store)
  for (const record of team.boardsAmong(records)) {
    if (team.kind === 'team') await release(team, record, records)
    else await reviseBoard(store, record, (stored) => team.marked(stored, false), true)
  }
  withdrawConsent(store, team.record)
  const left = await reviseBoard(store, team.record, (stored) => ({ ...stored, binnedAt: team.date() }), true)
  // The person's other devices have yet to be told, and would bring the team back.
  if (!left.teams?.length) await deleteBoard(store, left)
}
