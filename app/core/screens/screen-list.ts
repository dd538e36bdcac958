import { equalBytes } from '@noble/curves/utils.js'
import { hex } from '@scure/base'
import * as v from 'valibot'
import { hashKey, roomOf, statement, subjectOf } from '../../../signaling/protocol/proof'
import { bytes, count, pack } from '../../../signaling/protocol/wire'
import { accessFrom, type Access } from '../access/keys'
import { fragmentOf, readFragment } from '../access/link'
import { sealFor } from '../access/sealing'
import { predecessorsOf } from '../access/succession-notes'
import { MAX_NAME_LENGTH } from '../sync/presence/profile'
import type { Shelf } from '../teams/shelf'
import type { Team } from '../teams/team'
import { MAX_EARLIER_ROOMS, Order, signOrder, type Instructions } from './orders'
import { queryOf, Show } from './show'

const Entry = v.object({
  /** The edit link of its letterbox, and the public key that its orders are sealed to. */
  box: v.pipe(v.string(), v.maxLength(256)),
  key: bytes(32),
  name: v.pipe(v.string(), v.maxLength(MAX_NAME_LENGTH)),
  show: Show,
})
type Entry = v.InferOutput<typeof Entry>

const Moment = v.object({ at: count })
type Moment = v.InferOutput<typeof Moment>

/** A screen that has shown its keys to a desk. */
export type Found = Pick<Entry, 'box' | 'key'> & { readonly id: string }

export interface TeamScreen extends Entry {
  readonly id: string
  /** It stays listed until it is known to have been told. */
  readonly isRemoved: boolean
  readonly order?: Order
}

/** The keys to a screen's letterbox. They hold the hash of its owner's key, so no editor can put another in its place. */
export function boxAccessOf({ id, box, key }: Found): Access | undefined {
  try {
    const access = accessFrom(readFragment(box))
    const isOwners = equalBytes(hashKey(key, new Uint8Array()), access.own.above)
    return access.room === id && access.role === 'editor' && isOwners ? access : undefined
  } catch {
    return undefined
  }
}

/** A team's screens. A setting, a reload and a removal are apart, so that making one never undoes another. */
export class ScreenList {
  private readonly entries: Shelf<Entry>
  private readonly reloads: Shelf<Moment>
  private readonly removals: Shelf<Moment>
  /** By screen and serial. Of two that were issued apart, desks must take the one that the screen takes. */
  private readonly orders: Shelf<Order>

  constructor(private readonly team: Team) {
    this.entries = team.shelf('screens', Entry)
    this.reloads = team.shelf('screen reloads', Moment)
    this.removals = team.shelf('screen removals', Moment)
    this.orders = team.shelf('screen orders', Order)
  }

  all(): TeamScreen[] {
    const rank = ({ chain }: Order): number => Number(roomOf(chain) === this.team.access.room)
    const orders = [...this.orders.all()].sort(([, a], [, b]) => rank(a) - rank(b) || a.serial - b.serial)
    const latest = new Map(orders.map(([key, order]) => [key.split(' ')[0], order]))
    return Array.from(this.entries.all(), ([id, entry]) => ({
      ...entry,
      id,
      isRemoved: !!this.removals.get(id),
      order: latest.get(id),
    }))
  }

  /** Adopts a screen, or changes one. */
  set({ id, box, key }: Found, name: string, show: Show): void {
    this.entries.set(id, { box, key, name, show })
    this.issueOrders()
  }

  reload(id: string): void {
    this.reloads.set(id, { at: this.after(this.reloads.get(id)?.at) })
    this.issueOrders()
  }

  remove(id: string): void {
    this.removals.set(id, { at: this.after() })
    this.issueOrders()
  }

  /** Takes a removed screen off the list. The removal stays, against a change that an absent editor has made. */
  drop(id: string): void {
    this.entries.delete(id)
    this.reloads.delete(id)
    this.dropOrders(id)
  }

  /** Has an editor write a new order for each screen whose setting, boards' links or team's keys have changed. */
  issueOrders(): void {
    const { access, opened, list, random } = this.team
    const screens = this.all()
    if (screens.length === 0 || !access.editor) return
    const earlier = predecessorsOf(opened.stored.doc, access.room)
      .slice(0, MAX_EARLIER_ROOMS)
      .map(({ chain, signature }) => ({ chain, signature }))
    for (const screen of screens) {
      const { id, key, name, show, isRemoved, order } = screen
      const told = { name, query: queryOf(show), reloadedAt: this.reloads.get(id)?.at ?? 0, isRemoved }
      const rooms = show.boards.map((board) => list.get(board)?.link.room ?? '')
      const basis = hex.encode(statement('screen', told, rooms, access.room, earlier.length).subarray(0, 12))
      if (order?.basis === basis || !boxAccessOf(screen)) continue
      const instructions: Instructions = { ...told, links: this.linksFor(screen) }
      const sealed = sealFor(subjectOf(key), pack(instructions), random)
      if (!sealed) continue
      const serial = this.after(order && roomOf(order.chain) === access.room ? order.serial : 0)
      const signed = signOrder(id, { serial, basis, sealed, earlier }, access.editor)
      opened.stored.doc.transact(() => {
        this.dropOrders(id)
        this.orders.set(`${id} ${serial}`, signed)
      })
    }
  }

  /** A wall gets view links, and a walk-up board one edit link. A board that has left the team gives none. */
  private linksFor({ show, isRemoved }: TeamScreen): string[] {
    const { list, keys } = this.team
    const links = show.boards.flatMap((board) => {
      const entry = list.get(board)
      const access = entry && keys.open(entry.link)
      const grant = show.kind === 'wall' ? access?.viewer : access?.editor
      return grant && !grant.kind ? fragmentOf(grant) : []
    })
    return isRemoved ? [] : show.kind === 'wall' ? links : links.slice(0, 1)
  }

  private dropOrders(id: string): void {
    for (const key of this.orders.all().keys()) if (key.startsWith(`${id} `)) this.orders.delete(key)
  }

  /** The time, unless this desk's clock is behind the one that wrote `before`. */
  private after(before = 0): number {
    return Math.min(Math.max(Math.floor(this.team.date()), before + 1), Number.MAX_SAFE_INTEGER)
  }
}
