import type { ReadableAtom } from 'nanostores'
import { systemClock } from '../../signaling/platform/clock'
import type { Board } from '../core/board/board'
import type { StoredBoard } from '../core/storage/stored-board'
import type { BlobExchange } from '../core/sync/pictures/exchange'
import type { Seat } from '../core/sync/membership'

export interface PictureSource {
  /** From this device, or else from a peer, however long that takes. */
  load(hash: string): Promise<Blob>
  /** Starts to give and take pictures, if that has not begun. */
  share(): void
}

/** The exchange is fetched when a peer comes or a picture is missing. Alone, a board does without it. */
export function picturesFor(
  { blobs }: Pick<StoredBoard, 'blobs'>,
  board: Board,
  seat: ReadableAtom<Seat>,
): PictureSource {
  let starting: Promise<BlobExchange> | undefined

  async function start(): Promise<BlobExchange> {
    const { BlobExchange } = await import('../core/sync/pictures/exchange')
    const exchange = new BlobExchange(blobs, systemClock)
    seat.subscribe(({ session }) => exchange.use(session))
    void exchange.keep(board.blobsInUse())
    board.onChange((changes) => {
      const added = changes.flatMap(({ before, after }) =>
        after?.image && after.image.blob !== before?.image?.blob ? after.image.blob : [],
      )
      void exchange.keep(new Set(added))
    })
    return exchange
  }

  return {
    load: async (hash) => (await blobs.get(hash)) ?? (await (starting ??= start())).load(hash),
    share: () => void (starting ??= start()).catch(console.warn),
  }
}
