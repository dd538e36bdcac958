import { LIMITS } from '../../../signaling/protocol/limits'
import { isRevokedByOwner, statement } from '../../../signaling/protocol/proof'
import { accessFrom, SECRET_BYTES, type Access } from '../access/keys'
import { lineageOf } from '../access/lineage'
import { kindOfLink, readFragment } from '../access/link'
import { revocationFor } from '../access/new-revocation'
import { predecessorsOf, writeSuccession } from '../access/succession-notes'
import type { OpenBoard } from '../open-board'
import { storedResets } from '../sharing/stored-resets'
import { copyBoard } from '../storage/library/copy-board'
import { findBoard, reviseBoard, type BoardRecord } from '../storage/library/library'
import type { ResetPlan } from '../sync/resetting'
import type { Listed } from './board-list'
import { listBoard } from './moves'
import { allRecords, isInATeam } from './records'
import { openByFragment, type Team } from './team'
import { caughtUp, saved } from './waiting'

const AT_ONCE = 3

/** The boards whose links are from before the team's latest reset, and so are known to whoever was removed. */
export function dueForRenewal(team: Team, records: readonly BoardRecord[]): [Listed, BoardRecord][] {
  const [find, { tag }] = [team.list.finder(), team.keys]
  return team.boardsAmong(records).flatMap<[Listed, BoardRecord]>((record) => {
    const listed = find(record)
    return listed && listed.link.under !== tag ? [[listed, record]] : []
  })
}

/** It follows from the team's new owner secret, so that two owners who both renew a board lead it to one room. */
function nextFor(team: Access, { link }: Listed, old: Access): Access {
  const secret = statement('renewed board', team.own.secret, link.room).slice(0, SECRET_BYTES)
  return accessFrom({ role: 'owner', secret, above: new Uint8Array(), lineage: lineageOf(old.own, old.room) })
}

/** Members who are on the board move with it. The others find the new link in the list. */
function planFor(team: Team, { sharing }: OpenBoard, next: Access): ResetPlan {
  const members = team.roster.members()
  const present = new Set(sharing.status.get().peers.map(({ subject }) => subject))
  const removed = predecessorsOf(team.opened.stored.doc, team.access.room)
    .flatMap(({ room, revocation }) =>
      revocation && isRevokedByOwner(room, revocation) ? revocation.removed : [],
    )
    .filter((subject) => !members.some((member) => member.subject === subject))
  const kept = members.filter(({ subject }) => present.has(subject))
  return {
    next,
    kept: new Map(kept.map(({ subject, role }) => [subject, role])),
    removed: removed.slice(0, LIMITS.members),
  }
}

/** Takes an open board to its next room. False if the server has yet to answer. */
async function lead(team: Team, opened: OpenBoard, next: Access): Promise<boolean> {
  const { membership, sharing, stored } = opened
  const plan = planFor(team, opened, next)
  // What came of it shows in the board's seat.
  if (!sharing.isOut.get()) await membership.resetLinks(plan).catch(() => {})
  if (sharing.isOut.get() && !stored.isSuperseded.get()) {
    // Another owner has closed the room, perhaps the removed person, if they made the board. The team goes on anyway.
    const terms = { ...plan, epoch: membership.seat.get().session.epoch || 'none', doc: stored.doc }
    storedResets(stored).followReset(next, revocationFor(sharing.access.get(), next, terms, team.random))
    await saved(opened, team.clock)
    membership.moveTo(next)
  }
  if (sharing.access.get().room !== next.room) return false
  await saved(opened, team.clock)
  const { reset } = storedResets(stored)
  if (reset?.next?.room === next.room) writeSuccession(stored.doc, reset)
  return true
}

/** Whoever listed the board kept its owner key from the team, so the team goes on with a copy. */
async function replaceWithCopy(team: Team, { id }: Listed, { stored }: OpenBoard): Promise<void> {
  const { store } = team.options
  const copy = await findBoard(store, accessFrom(readFragment(await copyBoard(store, stored))).room)
  if (!copy) return
  await team.inTurn(async () => {
    await listBoard(team, copy, { id })
    const bin = (old: BoardRecord): BoardRecord => ({ ...team.marked(old, false), binnedAt: team.date() })
    await reviseBoard(store, stored.record.get(), bin, true)
  })
}

/** A board is first brought up to date, since the new room starts from this copy. One that is not to be had stays due. */
async function renew(team: Team, listed: Listed, record: BoardRecord): Promise<void> {
  const { access, clock, list } = team
  const isStillDue = (): boolean => team.access === access && list.get(listed.id)?.link === listed.link
  if (!isStillDue()) return
  const opened = await openByFragment(record.fragment, { ...team.options, isVisiting: true })
  const { board, sharing, stored } = opened
  board.privateNotes.takesPart = false
  try {
    sharing.start()
    const isCaughtUp = await caughtUp(opened, clock)
    const { hasBoard, state } = sharing.status.get()
    const isReady =
      isCaughtUp || sharing.isOut.get() || (state === 'SYNCED' && sharing.status.get().picturesComing === 0)
    if (!hasBoard || !isReady || !isStillDue()) return
    const old = sharing.access.get()
    if (!old.owner)
      return team.keys.keysAt(listed.link.under) && (await replaceWithCopy(team, listed, opened))
    const next = nextFor(access, listed, old)
    if (old.room !== next.room && !(await lead(team, opened, next))) return
    await team.inTurn(async () => isStillDue() && list.put(listed.id, next, stored.doc))
    // The old room's held copy is gone, and members who are away need one.
    await caughtUp(opened, clock)
  } finally {
    await opened.close()
  }
}

/** Has an owner's device give each board that is due a new link. It can be cut short and taken up by any other. */
export async function renewBoards(team: Team, isWanted: () => boolean): Promise<void> {
  const records = await allRecords(team.options.store)
  const due = dueForRenewal(team, records).sort(([, a], [, b]) => Number(b.changedAt) - Number(a.changedAt))
  const canGoOn = (): boolean =>
    isWanted() && team.canEdit && !!team.access.owner && team.opened.sharing.status.get().state === 'SYNCED'

  async function work(): Promise<void> {
    for (let next; canGoOn() && (next = due.shift());) {
      const [listed, record] = next
      // One's own devices also list what is other people's to reset.
      const isOthers = record.role !== 'owner' || kindOfLink(record.fragment) || isInATeam(record, records)
      if (team.kind === 'devices' && isOthers)
        await team.inTurn(() => listBoard(team, record, { id: listed.id }))
      else await renew(team, listed, record).catch(team.options.onError)
    }
  }

  await Promise.all(Array.from({ length: AT_ONCE }, work))
}
