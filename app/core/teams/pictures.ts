import { hex } from '@scure/base'
import { statement } from '../../../signaling/protocol/proof'
import { blobHashOf } from '../access/blob-hash'
import type { OpenBoard } from '../open-board'

const prefixOf = (entry: string): string => hex.encode(statement('team pictures', entry).subarray(0, 8))

/**
 * The pictures that a team's entries need. Each is a shape in the team's document, which nobody sees, so it is
 * handed on, held, backed up and collected as a board's pictures are.
 */
export class TeamPictures {
  constructor(private readonly opened: OpenBoard) {}

  /** Keeps these pictures for an entry, in place of any that it had. Gives their hashes. */
  async keep(entry: string, blobs: readonly Blob[]): Promise<string[]> {
    const { board, stored } = this.opened
    board.requireEditable()
    const hashes: string[] = []
    for (const blob of blobs) {
      const hash = blobHashOf(new Uint8Array(await blob.arrayBuffer()))
      await stored.blobs.put(hash, blob)
      hashes.push(hash)
    }
    const prefix = prefixOf(entry)
    const wanted = new Map(hashes.map((hash) => [prefix + hash.slice(0, 16), hash]))
    const spare = board.all().filter(({ id }) => id.startsWith(prefix) && !wanted.has(id))
    const size = { width: 1, height: 1 }
    const added = [...wanted]
      .filter(([id]) => !board.get(id))
      .map(([id, blob]) => ({ id, type: 'image' as const, x: 0, y: 0, ...size, image: { blob, ...size } }))
    board.edit(
      (edit) => {
        edit.remove(spare.map(({ id }) => id))
        edit.add(added)
      },
      { isUndoable: false },
    )
    return hashes
  }

  async release(entry: string): Promise<void> {
    await this.keep(entry, [])
  }

  /** From this device, or else from the team, however long that takes. */
  load(hash: string): Promise<Blob> {
    return this.opened.sharing.loadPicture(hash)
  }
}
