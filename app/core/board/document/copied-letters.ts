import type * as Y from 'yjs'
import { nextClock, type ItemId } from '../../yjs/items'
import { holds, type Letter } from '../text/letters'
import { listOf } from './field'
import type { Copy } from './text-pieces'

const isEntry = listOf(Number.isSafeInteger, 3, 3)

/** Which letters are copies of earlier ones. Yjs cannot undelete, so undo and versions write a letter again. */
export class CopiedLetters {
  readonly map: Y.Map<unknown>
  /** For each tab, in the order of its clock. */
  private readonly byClient = new Map<number, Copy[]>()

  constructor(private readonly doc: Y.Doc) {
    this.map = doc.getMap('copies')
    for (const key of this.map.keys()) this.note(key)
  }

  /** Marks the letters that this tab writes next as a copy. The mark goes first, so that nobody has them without it. */
  markNext({ client, clock }: Letter, length: number): void {
    const key = `${this.doc.clientID} ${nextClock(this.doc) + 1}`
    this.map.set(key, [client, clock, length])
    this.note(key)
  }

  /** To be told of each key that changes. */
  note(key: string): void {
    const [client = NaN, clock = NaN] = key.split(' ').map(Number)
    const entry = this.map.get(key)
    if (!isEntry(entry) || !Number.isSafeInteger(client + clock) || this.at({ client, clock })) return
    const [originalClient, originalClock, length] = entry as [number, number, number]
    const copies = this.byClient.get(client) ?? []
    const original = { client: originalClient, clock: originalClock }
    copies.splice(countUpTo(copies, clock), 0, { client, clock, length, original })
    this.byClient.set(client, copies)
  }

  readonly at = (item: ItemId): Copy | undefined => {
    const copies = this.byClient.get(item.client)
    const copy = copies?.[countUpTo(copies, item.clock) - 1]
    return copy && holds(copy, item) ? copy : undefined
  }
}

function countUpTo(copies: readonly Copy[], clock: number): number {
  let [low, high] = [0, copies.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if ((copies[middle]?.clock ?? 0) <= clock) low = middle + 1
    else high = middle
  }
  return low
}
