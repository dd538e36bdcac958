import type * as Y from 'yjs'
import type { ItemId } from '../../yjs/items'
import { LIMITS } from '../shape'
import { between, isId, isName } from './field'

/** Who made a change, and when by their own clock. It is a courtesy among trusted people, and proves nothing. */
export interface Stamp {
  /** The start of their device's public key. */
  readonly device: string
  readonly name: string
  /** Milliseconds since 1970, to within a few minutes. */
  readonly at: number
}

const MINUTE = 60_000
const PERIOD_MILLISECONDS = 5 * MINUTE
/** Two who type in one note take turns at most this often, so that not every key costs a stamp. */
const TURN_MILLISECONDS = 500
const DEVICE_LENGTH = 12
const isMinutes = between(0, 1e11)

/**
 * Yjs numbers each tab's writes. A stamp says who wrote, and when, from one of those numbers on, so a change costs
 * nothing to trace. A tab's later stamps hold only the time, unless the name has changed.
 */
export class Stamps {
  readonly map: Y.Map<unknown>
  private latest: (ItemId & Omit<Stamp, 'device'> & { readonly minutes: number }) | null = null
  private byClient: Map<number, (Stamp & { readonly clock: number })[]> | null = null

  constructor(private readonly doc: Y.Doc) {
    this.map = doc.getMap('stamps')
  }

  /**
   * Stamps this tab's writes from a clock on, if the last stamp no longer describes them. True if a new period began.
   * `after` is the time of a colleague's change that these follow. Times are rough, so the stamp is put just past it.
   */
  stamp(clock: number, { device, name, at }: Stamp, after = 0): boolean {
    const { latest } = this
    // Yjs gives a tab a new number if it finds that another has the same.
    const client = this.doc.clientID
    const isSame = latest?.name === name && latest.client === client
    const age = isSame ? Math.abs(at - latest.at) : Infinity
    const past = after < at + PERIOD_MILLISECONDS ? (after + 1) / MINUTE : 0
    const isNew = age >= PERIOD_MILLISECONDS
    if (!isNew && (age < TURN_MILLISECONDS || past <= Number(latest?.minutes))) return false
    const minutes = Math.max(Math.floor(at / MINUTE), past, latest && at >= latest.at ? latest.minutes : 0)
    this.latest = { client, clock, name, at, minutes }
    const who = isSame ? [] : [device.slice(0, DEVICE_LENGTH), name.slice(0, LIMITS.nameLength)]
    this.map.set(`${client} ${clock}`, [minutes, ...who])
    this.note()
    return isNew
  }

  /** Whether this tab made a write since its last stamp. */
  isRecent(item: ItemId | undefined): boolean {
    return !!item && item.client === this.latest?.client && item.clock >= this.latest.clock
  }

  /** Undefined for a write of format 1, which kept no stamps. */
  of({ client, clock }: ItemId): Stamp | undefined {
    const stamp = this.byTab()
      .get(client)
      ?.findLast((one) => one.clock <= clock)
    return stamp && { device: stamp.device, name: stamp.name, at: stamp.at }
  }

  times(): number[] {
    return [...this.byTab().values()].flat().map(({ at }) => at)
  }

  /** To be told when the map changes. */
  note(): void {
    this.byClient = null
  }

  /** Each tab's stamps in order, with the clocks that they start at. */
  byTab(): ReadonlyMap<number, readonly (Stamp & { readonly clock: number })[]> {
    if (this.byClient) return this.byClient
    const entries = [...this.map].map(([key, value]) => {
      const [client = NaN, clock = NaN] = key.split(' ').map(Number)
      return { client, clock, value }
    })
    this.byClient = new Map()
    for (const { client, clock, value } of entries
      .filter((it) => it.clock >= 0)
      .sort((a, b) => a.clock - b.clock)) {
      const stamps = this.byClient.get(client) ?? []
      const [minutes, device = stamps.at(-1)?.device, name = stamps.at(-1)?.name] = Array.isArray(value)
        ? value
        : []
      if (isMinutes(minutes) && isId(device) && isName(name))
        stamps.push({ clock, device, name, at: Math.round(minutes * MINUTE) })
      this.byClient.set(client, stamps)
    }
    return this.byClient
  }
}
