const PARTS = 4
const CELLS_PER_PART = 38
/** A cell holds the XOR of its pairs' clients, of their clocks, and of a check on each pair. */
const CELL_BYTES = 12
export const TABLE_BYTES = PARTS * CELLS_PER_PART * CELL_BYTES

function scramble(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b)
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35)
  return value ^ (value >>> 16)
}

/** 32 bits for a place in a document. Each seed gives unrelated ones. It guards against chance, not malice. */
export const hashOf = (client: number, clock: number, seed: number): number =>
  scramble(scramble(scramble(client + Math.imul(seed + 1, 0x9e3779b9)) ^ clock) + clock / 2 ** 32) >>> 0

/**
 * A set of (client, clock) pairs of any size, in under 2 kB. Two tables give away the pairs that only one of them has,
 * if those are no more than about 100. It is an invertible Bloom lookup table.
 */
export class SetDifference {
  private readonly cells: DataView

  constructor(readonly bytes: Uint8Array = new Uint8Array(TABLE_BYTES)) {
    this.cells = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
  }

  /** Adds a pair, or removes it if it is there. */
  toggle(client: number, clock: number): void {
    const check = hashOf(client, clock, PARTS)
    for (let part = 0; part < PARTS; part++) {
      const at = (part * CELLS_PER_PART + (hashOf(client, clock, part) % CELLS_PER_PART)) * CELL_BYTES
      this.flip(at, client)
      this.flip(at + 4, clock)
      this.flip(at + 8, check)
    }
  }

  /** Null if the two differ too much to tell how. */
  differenceFrom(other: Uint8Array): [client: number, clock: number][] | null {
    const rest = new SetDifference(this.bytes.map((byte, at) => byte ^ (other[at] ?? 0)))
    const pairs: [number, number][] = []
    // The count is bounded, because a made-up table can yield the same pair for ever.
    for (let pair = rest.lonePair(); pair && pairs.length < PARTS * CELLS_PER_PART; pair = rest.lonePair()) {
      pairs.push(pair)
      rest.toggle(...pair)
    }
    return rest.bytes.some(Boolean) ? null : pairs
  }

  private flip(at: number, bits: number): void {
    this.cells.setUint32(at, this.cells.getUint32(at) ^ bits)
  }

  private lonePair(): [number, number] | null {
    for (let at = 0; at < TABLE_BYTES; at += CELL_BYTES) {
      const [client, clock] = [this.cells.getUint32(at), this.cells.getUint32(at + 4)]
      if (hashOf(client, clock, PARTS) === this.cells.getUint32(at + 8)) return [client, clock]
    }
    return null
  }
}
