import { Board } from '../../core/board/board'
import type { Theme } from '../../core/board/palette'
import { readBlob } from '../../core/storage/pictures/blobs'
import { withBoardDatabase } from '../../core/storage/board-database'
import { readThumbnail, writeThumbnail, type BoardRecord } from '../../core/storage/library/library'
import type { StoredBoard } from '../../core/storage/stored-board'
import { readDocument, readUpdates } from '../../core/storage/log/update-log'
import { paintOverview } from './overview'

const SIZE = { width: 480, height: 300 }
/** A board that is larger would freeze the list to load. It gets its picture when it is the open one. */
const MAX_LOADED_BYTES = 512 * 1024

/** Pictures of boards. Each is kept until its board changes, and they are painted one at a time. */
export class Thumbnails {
  private turn: Promise<unknown> = Promise.resolve()

  constructor(
    private readonly stored: StoredBoard,
    private readonly board: Board,
  ) {}

  /** Null if there is none to be had. The card works without. */
  async get(record: BoardRecord, theme: Theme, signal: AbortSignal): Promise<Blob | null> {
    const { id, changedAt } = record
    const kept = await readThumbnail(this.stored.store, id, theme).catch(() => undefined)
    const keptPicture = kept ? new Blob([kept.png], { type: 'image/png' }) : null
    if (kept?.changedAt === changedAt) return keptPicture
    const painting = this.turn.then(() => (signal.aborted ? null : this.paint(id, theme))).catch(() => null)
    this.turn = painting
    const picture = await painting
    if (picture)
      writeThumbnail(this.stored.store, id, theme, { changedAt, png: await picture.arrayBuffer() }).catch(
        () => {},
      )
    return picture ?? keptPicture
  }

  private async paint(id: string, theme: Theme): Promise<Blob | null> {
    const { stored, board } = this
    if (id === stored.record.get().id) {
      return paintOverview(board.all(), SIZE, theme, (hash) => stored.blobs.get(hash))
    }
    return withBoardDatabase(this.stored.store, id, async (database) => {
      const bytes = (await readUpdates(database)).reduce((sum, update) => sum + update.length, 0)
      if (bytes > MAX_LOADED_BYTES) return null
      const closed = new Board(await readDocument(database), { measure: board.measure, readOnly: true })
      return paintOverview(closed.all(), SIZE, theme, (hash) => readBlob(database, hash))
    })
  }
}
