import { BlobHasher } from '../../access/blob-hash'

/** The media types that a peer may name. The hash does not cover the type, so only harmless ones are taken. */
const pixelType = (claimed: string): string => (/^image\/(jpeg|webp)$/.test(claimed) ? claimed : 'image/png')

/** As much of a blob as has arrived. It is hashed on the way, so that no frame pays for the whole. */
export class PartialBlob {
  length = 0
  readonly givers = new Set<string>()
  private readonly parts: Uint8Array<ArrayBuffer>[] = []
  private readonly hasher = new BlobHasher()

  add(giver: string, data: Uint8Array): void {
    this.givers.add(giver)
    this.parts.push(new Uint8Array(data))
    this.hasher.add(data)
    this.length += data.length
  }

  /** Null unless these are the bytes that the hash names. */
  finish(hash: string, claimedType: string): Blob | null {
    if (this.hasher.finish() !== hash) return null
    return new Blob(this.parts, { type: pixelType(claimedType) })
  }
}
