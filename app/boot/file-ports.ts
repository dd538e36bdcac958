import * as Y from 'yjs'
import { blobHashOf } from '../core/access/blob-hash'
import { Board } from '../core/board/board'
import type { Editor } from '../editor/editor'
import type { BlobStore } from '../core/storage/pictures/blobs'
import type { FilePorts } from '../ui/files/ports'
import { openCopy } from '../ui/saving/navigation'

/** Names each picture by its hash, and hands it to a store. */
function puttingInto(keep: (hash: string, picture: Blob) => unknown): (picture: Blob) => Promise<string> {
  return async (picture) => {
    const hash = blobHashOf(new Uint8Array(await picture.arrayBuffer()))
    await keep(hash, picture)
    return hash
  }
}

/** Joins importing and exporting to this browser's store. */
export function filePorts(editor: Editor, blobs: Pick<BlobStore, 'put' | 'get'>): FilePorts {
  return {
    editor,
    pictures: {
      put: puttingInto((hash, picture) => blobs.put(hash, picture)),
      get: (hash) => blobs.get(hash),
    },
    async openAsNewBoard(fill) {
      const board = new Board(new Y.Doc(), { measure: editor.board.measure })
      const pictures = new Map<string, Blob>()
      await fill(
        board,
        puttingInto((hash, picture) => pictures.set(hash, picture)),
      )
      await openCopy({ doc: board.doc, blobs: { get: async (hash) => pictures.get(hash) } })
    },
  }
}
