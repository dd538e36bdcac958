import { withBoardDatabase, type BoardDatabase } from '../board-database'
import { listRecords } from '../library/library'
import type { Store } from '../store'
import type { Write } from '../write-queue'
import { PictureTally } from './picture-tally'

/** Another tab's undo steps cannot be seen from here, so a blob outlives its last known use by this long. */
export const GRACE_MILLISECONDS = 7 * 24 * 3600_000

export const miniatureKeyOf = (hash: string): [string, string] => ['miniatures', hash]

export async function writeBlob(database: BoardDatabase, hash: string, blob: Blob): Promise<void> {
  const stored = { type: blob.type, bytes: new Uint8Array(await blob.arrayBuffer()) }
  await database.write(['blobs', 'blobUses'], (rows) =>
    Promise.all([rows.put('blobs', hash, stored), rows.put('blobUses', hash, Date.now())]),
  )
}

/** Undefined if the blob is not there, or cannot be read. */
export async function readBlob(database: BoardDatabase, hash: string): Promise<Blob | undefined> {
  const stored = await database.get('blobs', hash).catch(() => undefined)
  return stored && new Blob([stored.bytes], { type: stored.type })
}

/** Deletes the blobs that neither the open board nor any version has needed for a while, with their miniatures. */
export function collectBlobs(
  database: BoardDatabase,
  inUse: ReadonlySet<string>,
  now: number,
): Promise<void> {
  return database.write(['blobs', 'blobUses', 'versions', 'envelopes'], async (rows) => {
    const inVersions = new Set((await rows.values('versions')).flatMap((version) => version.blobs))
    for (const [hash, usedAt] of await rows.entries('blobUses')) {
      if (inUse.has(hash) || inVersions.has(hash)) await rows.put('blobUses', hash, now)
      else if (now - usedAt > GRACE_MILLISECONDS) {
        await Promise.all([
          rows.delete('blobUses', hash),
          rows.delete('blobs', hash),
          rows.delete('envelopes', miniatureKeyOf(hash)),
        ])
      }
    }
  })
}

/** One board's pictures, by hash. No other board's are in reach, so a peer cannot ask for them. */
export class BlobStore {
  readonly tally = new PictureTally((hash) => this.has(hash))
  private readonly unwritten = new Map<string, Blob>()
  private readonly borrowing = new Map<string, Promise<void>>()

  constructor(
    private readonly store: Store,
    private readonly connect: () => Promise<BoardDatabase>,
    private readonly write: (write: Write<BoardDatabase>) => Promise<void>,
  ) {}

  /** Those that have yet to reach the disk. */
  get unsaved(): ReadonlyMap<string, Blob> {
    return this.unwritten
  }

  /** Undefined if this device does not have it, or cannot read it. */
  async get(hash: string): Promise<Blob | undefined> {
    await this.borrowing.get(hash)
    return (
      this.unwritten.get(hash) ??
      this.connect().then(
        (database) => readBlob(database, hash),
        () => undefined,
      )
    )
  }

  async has(hash: string): Promise<boolean> {
    await this.borrowing.get(hash)
    const isHere = this.unwritten.has(hash) || (await this.isStored(hash).catch(() => false))
    // Another tab may have stored it since it was missed.
    if (isHere) this.tally.noteFound(hash)
    return isHere
  }

  /** Never rejects: a blob that cannot be stored is kept in memory, and shows as an unsaved change. */
  put(hash: string, blob: Blob): Promise<void> {
    this.unwritten.set(hash, blob)
    const writing = this.write(async (database) => {
      await writeBlob(database, hash, blob)
      this.unwritten.delete(hash)
    })
    this.tally.noteFound(hash)
    return writing
  }

  /** Takes a blob from any board in this browser, since a pasted picture brings only its hash. */
  borrow(hash: string): void {
    if (this.borrowing.has(hash) || this.unwritten.has(hash)) return
    // If the search fails, the blob is asked of peers like any other that is missing.
    const search = this.searchOtherBoards(hash).catch(() => {})
    this.borrowing.set(
      hash,
      search.finally(() => this.borrowing.delete(hash)),
    )
  }

  private async isStored(hash: string): Promise<boolean> {
    return (await this.connect()).has('blobs', hash)
  }

  private async searchOtherBoards(hash: string): Promise<void> {
    if (await this.isStored(hash)) return
    for (const { id } of await listRecords(this.store)) {
      const blob = await withBoardDatabase(this.store, id, (database) => readBlob(database, hash))
      if (blob) return this.put(hash, blob)
    }
  }
}
