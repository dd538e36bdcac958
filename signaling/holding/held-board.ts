import type { LogClaim } from '../protocol/client-messages'
import type { HeldPicture, HeldSummary } from '../protocol/holding'
import { LIMITS } from '../protocol/limits'

/** What an envelope or a picture costs beside its bytes, so that many tiny ones are bounded too. */
export const ITEM_OVERHEAD_BYTES = 512
/** A small board is not worth replacing for less than this. */
const SLACK_BYTES = 64 * 1024

/** Who gave something, and pays for it. */
export interface Giver {
  readonly address: string
  readonly subject: string
  readonly isEditor: boolean
}

export interface Item {
  readonly data: Uint8Array
  readonly giver: Giver
}

export interface HeldEnvelope extends Item {
  readonly sequence: number
  /** The keyed digest of a board that has this envelope and all before it, and nothing else. */
  state: string | null
}

/** One board's sealed envelopes and pictures. The server can open neither. */
export class HeldBoard {
  head = 0
  turn = 0
  isPassing = false
  readonly pictures = new Map<string, Item>()
  /** The bytes that each address has here, those that are still arriving included. */
  readonly shares = new Map<string, number>()
  private envelopes: HeldEnvelope[] = []
  private envelopeBytes = 0
  private erasure: string | undefined
  private isWhole = false
  /** Two are enough to tell any device whether there is another. */
  private readonly givers = new Set<string>()

  constructor(
    readonly room: string,
    public id: string,
    private readonly onCharged: (board: HeldBoard, address: string, bytes: number) => void,
  ) {}

  get bytes(): number {
    return [...this.shares.values()].reduce((total, bytes) => total + bytes, 0)
  }

  get summary(): Omit<HeldSummary, 'filling'> {
    const { head, isWhole, erasure, turn } = this
    const isUntidy = this.envelopeBytes > 2 * (this.envelopes[0]?.data.length ?? 0) + SLACK_BYTES
    return {
      copy: head > 0 ? this.id : null,
      head,
      state: this.envelopes.at(-1)?.state ?? null,
      isWhole,
      isUntidy,
      erasure,
      isPassing: this.isPassing || undefined,
      turn,
    }
  }

  get pictureList(): HeldPicture[] {
    return Array.from(this.pictures, ([name, { giver }]) => [name, giver.isEditor])
  }

  isFromOthersThan(subject: string): boolean {
    return [...this.givers].some((giver) => giver !== subject)
  }

  /** Counts bytes against an address, or gives them back if they are negative. */
  charge(address: string, bytes: number): void {
    const share = (this.shares.get(address) ?? 0) + bytes
    if (share > 0) this.shares.set(address, share)
    else this.shares.delete(address)
    this.onCharged(this, address, bytes)
  }

  /** The envelopes after a sequence. */
  after(sequence: number): HeldEnvelope[] {
    return this.envelopes.slice(this.envelopes.findLastIndex((held) => held.sequence <= sequence) + 1)
  }

  withState(state: string): HeldEnvelope | undefined {
    return this.envelopes.findLast((held) => held.state === state)
  }

  find(item: number | string): Item | undefined {
    return typeof item === 'string'
      ? this.pictures.get(item)
      : this.envelopes.find(({ sequence }) => sequence === item)
  }

  /**
   * Adds an envelope, or with no bytes only its claim. True if the giver had read all that was here.
   * A viewer's word cannot make anyone skip an envelope, nor take one away.
   */
  add(item: Item, { after, state, isWhole, replaces, erasure, isPassing }: LogClaim): boolean {
    const { data, giver } = item
    const isNext = after === this.head
    if (data.length > 0) {
      if (giver.isEditor && replaces !== undefined) this.remove(replaces, after)
      if (giver.isEditor && this.envelopes.length === 0) this.erasure = erasure
      this.envelopes.push({ ...item, sequence: ++this.head, state: null })
      this.charge(giver.address, data.length + ITEM_OVERHEAD_BYTES)
      this.envelopeBytes += data.length + ITEM_OVERHEAD_BYTES
      if (this.givers.size < 2) this.givers.add(giver.subject)
    }
    const last = this.envelopes.at(-1)
    if (last && isNext && giver.isEditor && state) last.state = state
    if (giver.isEditor) this.isPassing = !!isPassing
    this.isWhole ||= isWhole && !!last
    return isNext
  }

  /** An editor's picture takes the place of a viewer's, which could be anything. */
  takesPicture(name: string, { isEditor }: Giver): boolean {
    const held = this.pictures.get(name)
    return !held || (isEditor && !held.giver.isEditor)
  }

  hasPlaceFor(name: string): boolean {
    return this.pictures.has(name) || this.pictures.size < LIMITS.heldPictures
  }

  addPicture(name: string, item: Item): void {
    this.forgetPicture(name)
    this.pictures.set(name, item)
    this.charge(item.giver.address, item.data.length + ITEM_OVERHEAD_BYTES)
  }

  forgetPicture(name: string): boolean {
    const held = this.pictures.get(name)
    if (held) this.refund(held)
    return this.pictures.delete(name)
  }

  /** Forgets all but the owner's switch. The next copy has this id. */
  empty(id: string): void {
    this.remove(0, this.head)
    for (const name of this.pictures.keys()) this.forgetPicture(name)
    this.givers.clear()
    this.id = id
    this.head = 0
    this.isWhole = this.isPassing = false
    this.erasure = undefined
  }

  private remove(after: number, through: number): void {
    const isReplaced = ({ sequence }: HeldEnvelope): boolean => sequence > after && sequence <= through
    for (const held of this.envelopes.filter(isReplaced)) {
      this.refund(held)
      this.envelopeBytes -= held.data.length + ITEM_OVERHEAD_BYTES
    }
    this.envelopes = this.envelopes.filter((held) => !isReplaced(held))
  }

  private refund({ data, giver }: Item): void {
    this.charge(giver.address, -data.length - ITEM_OVERHEAD_BYTES)
  }
}
