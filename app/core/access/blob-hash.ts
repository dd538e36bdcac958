import { sha256 } from '@noble/hashes/sha2.js'
import { hex } from '@scure/base'

/** The largest picture that peers hand on. */
export const MAX_BLOB_BYTES = 64 * 2 ** 20

/** Works out a blob's name from its bytes, a part at a time. */
export class BlobHasher {
  private readonly state = sha256.create()

  add(bytes: Uint8Array): this {
    this.state.update(bytes)
    return this
  }

  finish(): string {
    return hex.encode(this.state.digest())
  }
}

/** A blob's name. Peers take a blob only under this name. */
export const blobHashOf = (bytes: Uint8Array): string => new BlobHasher().add(bytes).finish()
