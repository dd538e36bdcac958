import * as v from 'valibot'
import type * as Y from 'yjs'
import { KeyChain, roleThatSigned, statement } from '../../../signaling/protocol/proof'
import { bytes, count } from '../../../signaling/protocol/wire'
import type { Access } from '../access/keys'
import { predecessorsOf, roomBefore } from '../access/succession-notes'
import type { Board } from '../board/board'
import { LIMITS } from '../board/shape'
import type { BoardRecord } from '../storage/library/library'
import { Shelf } from './shelf'
import { SealedLink, type TeamKeys } from './team-keys'

/** A member who has missed more of a board's resets than this fetches it as a new one. */
const MAX_EARLIER_ROOMS = 16

const Signed = v.object({ chain: KeyChain, signature: bytes(64) })
const title = v.pipe(v.string(), v.maxLength(LIMITS.titleLength))

const Entry = v.object({
  link: SealedLink,
  /** The board's owner key agrees to its being in this team. */
  consent: v.optional(Signed),
  /** Each earlier room's word for the one after it, latest first. */
  earlier: v.pipe(v.array(Signed), v.maxLength(MAX_EARLIER_ROOMS)),
  /** What the board held at its latest reset. A copy that holds just that can move to the new room as it is. */
  state: v.optional(bytes(32)),
})
export type Entry = v.InferOutput<typeof Entry>

const Label = v.object({ title, changedAt: count })
const Filing = v.object({ folder: v.string() })
const Folder = v.object({ name: title })

export interface Listed extends Entry {
  /** The board's room when it was first listed. */
  readonly id: string
}

const consentTo = (tag: string): Uint8Array => statement('in team', tag)

export const hasOwnersConsent = ({ link, consent }: Entry): boolean =>
  !!consent && roleThatSigned(link.room, consent.chain, consentTo(link.under), consent.signature) === 'owner'

/** The rooms that an entry's board had before, latest first, as far as their owners have signed that. */
export function earlierRoomsOf({ link, earlier }: Entry): string[] {
  const rooms: string[] = []
  for (const note of earlier) {
    const room = roomBefore(rooms.at(-1) ?? link.room, note)
    if (!room) break
    rooms.push(room)
  }
  return rooms
}

/** A team's boards and folders. A board's link, title and folder are apart, so that changing one never undoes another. */
export class BoardList {
  private readonly entries: Shelf<Entry>
  readonly labels: Shelf<v.InferOutput<typeof Label>>
  readonly filings: Shelf<v.InferOutput<typeof Filing>>
  readonly folders: Shelf<v.InferOutput<typeof Folder>>

  constructor(
    private readonly board: Board,
    private readonly keys: TeamKeys,
  ) {
    this.entries = new Shelf(board, 'boards', Entry)
    this.labels = new Shelf(board, 'labels', Label)
    this.filings = new Shelf(board, 'filings', Filing)
    this.folders = new Shelf(board, 'folders', Folder)
  }

  all(): Listed[] {
    return Array.from(this.entries.all(), ([id, entry]) => ({ ...entry, id }))
  }

  get(id: string): Entry | undefined {
    return this.entries.get(id)
  }

  /** Looks up the entries of stored boards, in the list as it is now. */
  finder(): (record: Pick<BoardRecord, 'rooms'>) => Listed | undefined {
    const byRoom = new Map(this.all().map((listed) => [listed.link.room, listed]))
    return ({ rooms }) => byRoom.get(rooms.find((room) => byRoom.has(room)) ?? '')
  }

  /** Lists a board, or gives a listed one its new link. `doc` is the board's, for its notes of earlier rooms. */
  put(id: string, access: Access, doc?: Y.Doc): void {
    const { owner, room } = access
    const link = this.keys.seal(access)
    const notes = doc ? predecessorsOf(doc, room).slice(0, MAX_EARLIER_ROOMS) : []
    this.entries.set(id, {
      link,
      consent: owner && { chain: owner.chain, signature: owner.signer.sign(consentTo(link.under)) },
      earlier: notes.map(({ chain, signature }) => ({ chain, signature })),
      state: notes[0]?.revocation?.state,
    })
  }

  remove({ rooms }: Pick<BoardRecord, 'rooms'>): void {
    this.board.doc.transact(() => {
      for (const { id, link } of this.all())
        if (rooms.includes(link.room))
          for (const shelf of [this.entries, this.labels, this.filings]) shelf.delete(id)
    })
  }

  /** Undefined for a board in no folder, or in one that has been deleted. */
  folderOf(id: string): string | undefined {
    const folder = this.filings.get(id)?.folder
    return folder && this.folders.get(folder) ? folder : undefined
  }

  file(id: string, folder: string | undefined): void {
    if (folder) this.filings.set(id, { folder })
    else if (this.filings.get(id)) this.filings.delete(id)
  }
}
