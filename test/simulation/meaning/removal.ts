import assert from 'node:assert/strict'
import { predecessorsOf } from '../../../app/core/access/succession-notes'
import { viewOf } from './account'

/** Changes that cross a reset on the wire count as made before it. */
const CROSSING_MILLISECONDS = 2000

/**
 * Nothing gets in that a removed person made after the reset, and nothing later gets out to them. What they deleted
 * since is struck from the account, which then holds that it must still be there.
 */
export function checkRemoved({ world, owner, account, removed, rooms }) {
  const closedAt = (room) =>
    world.events.find(({ board_id, close_reason }) => board_id === room && close_reason === 'revoked').at
  const isTooLate = ({ member, origin }) =>
    removed.has(member) && origin.at > closedAt(member.lastRoom) + CROSSING_MILLISECONDS
  const board = viewOf(owner)
  for (const [thing, entry] of account.things) {
    assert(!(isTooLate(entry.made) && board.has(thing)), `${thing} got in after its author was removed`)
    if (entry.returns.length === 0) entry.removals = entry.removals.filter((act) => !isTooLate(act))
  }
  for (const outsider of removed) {
    const [view, known] = [viewOf(outsider), rooms.slice(0, rooms.indexOf(outsider.lastRoom) + 1)]
    for (const [thing, { made }] of account.things)
      assert(
        known.includes(made.origin.room) || !view.has(thing),
        `${thing} reached ${outsider.name} after their removal`,
      )
  }
}

/**
 * Each device carries over only its own work. What one did to words that the owner never got from another has
 * nothing to hold on to, unless that other came back first. The person is told, and their history has it.
 */
export function excuseWorkOnLeftBehind({ owner, account }) {
  const notes = predecessorsOf(owner.doc, owner.seat.access.room)
  const wasBrought = ({ client, clock, origin }) =>
    notes
      .find(({ room }) => room === origin.room)
      ?.brought.some(([tab, end]) => tab === client && end >= clock) ?? true
  for (const { made, shape } of account.things.values())
    if (!wasBrought(made))
      account.excuseWords(shape, (member) => member !== made.member && member.hasLeftBehind)
}

/** Someone whom the owner saw and left out changes nothing by coming back. */
export async function checkInvitingBack({ world, owner, removed }) {
  const named = predecessorsOf(owner.doc, owner.seat.access.room).flatMap(
    ({ revocation }) => revocation.removed,
  )
  const invited = [...removed].find(({ device }) => named.includes(device.subject))
  if (!invited) return
  const before = owner.session.digest()
  await invited.openLinkOf(owner.seat.access)
  await world.settle([owner, invited])
  assert.equal(owner.session.digest(), before, `${invited.name} changed the board by being invited back`)
}
