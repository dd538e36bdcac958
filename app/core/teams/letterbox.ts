import { HASH_BYTES, statement } from '../../../signaling/protocol/proof'
import { accessFrom, SECRET_BYTES, type Access } from '../access/keys'
import { fragmentOf } from '../access/link'
import type { OpenBoard } from '../open-board'
import { boardDigest } from '../sharing/board-digest'
import { deviceSeed, newRecord, reviseBoard } from '../storage/library/library'
import { memoryStore } from '../storage/memory-store'
import { Card } from './roster'
import { Shelf } from './shelf'
import { openByFragment, type Team, type TeamOptions } from './team'
import { caughtUp } from './waiting'

/** Opens a document that this device does not store, and that may well be empty. */
export async function openLetterbox(
  access: Access,
  seed: Uint8Array,
  options: TeamOptions,
): Promise<OpenBoard> {
  const store = memoryStore()
  await deviceSeed(store, () => seed)
  await reviseBoard(store, newRecord(access), (record) => ({ ...record, isMadeHere: true }))
  return openByFragment(fragmentOf(access.own), { ...options, store })
}

/**
 * A viewer cannot write in the team's document, and may never be online with an editor. So there is a second
 * document, which every member can write and nobody owns. Only the server holds it: a lost card is posted again.
 */
async function withLetterbox(team: Team, use: (cards: Shelf<Card>) => void): Promise<void> {
  const { secret } = team.access.viewer
  const access = accessFrom({
    role: 'editor',
    secret: statement('letterbox', secret).slice(0, SECRET_BYTES),
    above: statement('letterbox owner', secret).slice(0, HASH_BYTES),
  })
  const opened = await openLetterbox(access, team.opened.device.seed, team.options)
  try {
    opened.sharing.start()
    if (!(await caughtUp(opened, team.clock)) || team.access.viewer.secret !== secret) return
    const before = boardDigest(opened)
    use(new Shelf(opened.board, 'cards', Card))
    if (boardDigest(opened) === before) return
    // Where the server holds nothing, the card reaches an editor when the two meet.
    opened.sharing.markShared()
    await caughtUp(opened, team.clock)
  } finally {
    await opened.close()
  }
}

export const postCard = (team: Team, card: Card): Promise<void> =>
  withLetterbox(team, (cards) => cards.set(card.subject, card))

/** Has an editor copy the cards that viewers have posted into the roster. */
export const collectCards = (team: Team): Promise<void> =>
  withLetterbox(team, (cards) => {
    if (team.canEdit) for (const card of cards.all().values()) team.roster.enter(card)
  })
