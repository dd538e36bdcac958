import type { ReadableAtom } from 'nanostores'
import type { Clock } from '../../../signaling/platform/clock'
import type { Board } from '../board/board'
import { blobsOf } from '../board/shape'
import type { StoredBoard } from '../storage/stored-board'
import type { BlobExchange } from '../sync/pictures/exchange'
import type { Seat } from '../sync/seat'

export interface PictureSource {
  /** From this device, or else from a peer, however long that takes. `onAbsent` is told that it is not here. */
  load(hash: string, onAbsent?: () => void): Promise<Blob>
  /** Starts to give and take pictures, if that has not begun. */
  share(): void
  stop(): void
}

let loading: Promise<typeof BlobExchange> | undefined

/** Fetches the exchange's code, once for all boards. */
export const loadExchange = (): Promise<typeof BlobExchange> =>
  (loading ??= import('../sync/pictures/exchange').then((loaded) => loaded.BlobExchange))

/** The exchange is fetched when a peer comes or a picture is missing. Alone, a board does without it. */
export function picturesFor(
  { blobs }: Pick<StoredBoard, 'blobs'>,
  board: Board,
  seat: ReadableAtom<Seat>,
  clock: Clock,
): PictureSource {
  let starting: Promise<BlobExchange> | undefined
  let isStopped = false
  const cleanups: (() => void)[] = []

  async function start(): Promise<BlobExchange> {
    const Exchange = await loadExchange()
    const exchange = new Exchange(blobs, clock)
    if (isStopped) return exchange
    cleanups.push(
      seat.subscribe(({ session }) => exchange.use(session)),
      () => exchange.stop(),
    )
    void exchange.keep(board.picturesShown())
    const stopWatching = board.onChange((changes) => {
      const added = changes.flatMap(({ before, after }) =>
        after?.image?.blob === before?.image?.blob ? [] : blobsOf(after),
      )
      void exchange.keep(new Set(added))
    })
    // A backup can bring a picture that is awaited, and cleared storage can lose one.
    const stopCounting = blobs.tally.missing.listen((now, before = now) => {
      const changed = [...now, ...before].filter((hash) => now.has(hash) !== before.has(hash))
      void exchange.keep(new Set(changed))
    })
    cleanups.push(stopWatching, stopCounting)
    return exchange
  }

  return {
    async load(hash, onAbsent) {
      const blob = await blobs.get(hash)
      if (blob) return blob
      onAbsent?.()
      return (await (starting ??= start())).load(hash)
    },
    share: () => void (starting ??= start()).catch(console.warn),
    stop() {
      isStopped = true
      for (const cleanup of cleanups.splice(0)) cleanup()
    },
  }
}
