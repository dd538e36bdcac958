import { concatBytes } from '@noble/hashes/utils.js'
import type { RandomBytes } from '../../../../signaling/platform/clock'
import type { HeldPicture, HoldProblem } from '../../../../signaling/protocol/holding'
import { LIMITS } from '../../../../signaling/protocol/limits'
import { decrypt, encrypt } from '../../access/cipher'
import type { Access } from '../../access/keys'
import { PartialBlob } from '../pictures/partial-blob'
import type { HeldLine } from './held-line'
import { heldName } from './held-name'
import type { KeptPictures } from './keeping'

/** A picture is one byte for its type and then its own bytes. Each piece is encrypted apart, so none takes long. */
const TYPES = ['image/png', 'image/jpeg', 'image/webp']
const NONCE_AND_TAG_BYTES = 40
const PLAIN_BYTES = LIMITS.heldPieceBytes - NONCE_AND_TAG_BYTES
/** Within the server's limit on the values in one message. */
const MAX_FORGOTTEN = 1000

/** The board's pictures as the server holds them: fetches those that this device lacks, and gives those that it lacks. */
export class HeldPictures {
  /** The names of those that are held, and whether an editor gave each. */
  private held = new Map<string, boolean>()
  /** The hashes of those that the server gave wrongly, or that this device's store cannot read. */
  private readonly spoiled = new Set<string>()
  /** As much of a picture as has arrived, so that a lost connection does not lose it. */
  private arriving: {
    readonly hash: string
    readonly partial: PartialBlob
    type: string
    at: number
  } | null = null
  private readonly names = new Map<string, string>()

  constructor(
    private readonly line: HeldLine,
    private readonly blobs: KeptPictures,
    private readonly access: Access,
    private readonly random: RandomBytes,
  ) {}

  /** Those that are here, and not on the server. An editor gives again what only a viewer vouches for. */
  get toGive(): string[] {
    const missing = this.blobs.tally.missing.get()
    return this.blobs.tally.shown().filter((hash) => {
      const isVouched = this.held.get(this.nameOf(hash))
      return (
        !missing.has(hash) &&
        !this.spoiled.has(hash) &&
        (this.access.editor ? !isVouched : isVouched === undefined)
      )
    })
  }

  get toFetch(): string[] {
    return [...this.blobs.tally.missing.get()].filter(
      (hash) => this.held.has(this.nameOf(hash)) && !this.spoiled.has(hash),
    )
  }

  /** How many of those that the board shows the server cannot give. */
  get unheldCount(): number {
    return this.blobs.tally
      .shown()
      .filter((hash) => !this.held.has(this.nameOf(hash)) || this.spoiled.has(hash)).length
  }

  reset(pictures: readonly HeldPicture[]): void {
    this.held = new Map(pictures)
    this.spoiled.clear()
  }

  heard(added: readonly HeldPicture[], removed: readonly string[]): void {
    for (const [name, isVouched] of added) this.held.set(name, isVouched)
    for (const name of removed) this.held.delete(name)
    for (const hash of this.spoiled)
      if (added.some(([name]) => name === this.nameOf(hash))) this.spoiled.delete(hash)
  }

  /** Has the server let go of those that the board no longer shows. True if there are any. */
  tidy(copy: string, after: number): boolean {
    const shown = new Set(this.blobs.tally.shown().map((hash) => this.nameOf(hash)))
    const pictures = [...this.held.keys()].filter((name) => !shown.has(name)).slice(0, MAX_FORGOTTEN)
    if (pictures.length > 0) this.line.send({ type: 'held-forget', copy, after, pictures })
    return pictures.length > 0
  }

  /** Gives all that the server lacks, for as long as `goesOn` says so after each. */
  async giveAll(goesOn: () => boolean): Promise<HoldProblem | undefined> {
    // Those that someone else is giving.
    const busy = new Set<string>()
    for (let hash; goesOn() && (hash = this.toGive.find((one) => !busy.has(one)));) {
      const problem = await this.give(hash)
      if (problem === 'busy') busy.add(hash)
      else if (problem) return problem
    }
    return busy.size > 0 ? 'busy' : undefined
  }

  /** Fetches all that is missing here. It starts from the end, since direct peers are asked from the start. */
  async fetchAll(goesOn: () => boolean): Promise<HoldProblem | undefined> {
    for (let hash; goesOn() && (hash = this.toFetch.at(-1));) if (!(await this.fetch(hash))) return 'gone'
  }

  private async give(hash: string): Promise<HoldProblem | undefined> {
    const blob = await this.blobs.get(hash)
    if (!blob) return void this.spoiled.add(hash)
    const type = Uint8Array.of(Math.max(0, TYPES.indexOf(blob.type)))
    const plain = concatBytes(type, new Uint8Array(await blob.arrayBuffer()))
    const size = plain.length + Math.ceil(plain.length / PLAIN_BYTES) * NONCE_AND_TAG_BYTES
    const { problem } = await this.line.put({ picture: this.nameOf(hash), size }, (at) => {
      const from = (at / LIMITS.heldPieceBytes) * PLAIN_BYTES
      return encrypt(
        this.access.contentKey,
        ['held picture', hash, at],
        plain.subarray(from, from + PLAIN_BYTES),
        this.random,
      )
    })
    return problem
  }

  /** False if the server did not give it to the end. */
  private async fetch(hash: string): Promise<boolean> {
    if (this.arriving?.hash !== hash) this.arriving = { hash, partial: new PartialBlob(), type: '', at: 0 }
    const { arriving } = this
    const { partial } = arriving
    const isMissing = (): boolean => this.blobs.tally.missing.get().has(hash)
    const isWhole = await this.line.get(this.nameOf(hash), arriving.at, (piece, at) => {
      const plain = decrypt(this.access.contentKey, ['held picture', hash, at], piece)
      if (!plain) this.spoiled.add(hash)
      else if (at > 0) partial.add('server', plain)
      else {
        arriving.type = TYPES[plain[0] ?? 0] ?? ''
        partial.add('server', plain.subarray(1))
      }
      arriving.at = at + piece.length
      return !!plain && isMissing()
    })
    if (!isWhole && isMissing() && !this.spoiled.has(hash)) return false
    this.arriving = null
    if (!isWhole) return true
    const blob = partial.finish(hash, arriving.type)
    if (blob) await this.blobs.put(hash, blob)
    else this.spoiled.add(hash)
    return true
  }

  private nameOf(hash: string): string {
    const name = this.names.get(hash) ?? heldName(this.access.contentKey, 'picture', hash)
    this.names.set(hash, name)
    return name
  }
}
