import * as v from 'valibot'
import type * as Y from 'yjs'
import { KeyChain, roleThatSigned, statement } from '../../../signaling/protocol/proof'
import { bytes, count, pack, unpack } from '../../../signaling/protocol/wire'
import type { Access } from '../access/keys'
import type { OpenBoard } from '../open-board'
import { Shelf } from '../teams/shelf'
import { Order } from './orders'

/** How a desk knocks. A screen turns away anyone else, such as a guest who typed its code at `/join`. */
export const DESK = { name: 'Meshboard desk', color: 'blue' } as const

const Report = v.object({
  /** By the screen's own clock. */
  at: count,
  /** The id of the order that it is carrying out. */
  obeyed: v.string(),
  lacksBoard: v.boolean(),
  chain: KeyChain,
  signature: bytes(64),
})
export type Report = v.InferOutput<typeof Report>
type News = Omit<Report, 'chain' | 'signature'>

const LATEST = 'latest'

const statementOf = ({ at, obeyed, lacksBoard }: News): Uint8Array =>
  statement('screen report', at, obeyed, lacksBoard)

/** A screen's letterbox, which holds one order and one report. The screen owns it, and its room is the screen's id. */
export class ScreenBox {
  private readonly orders: Shelf<Order>
  /** Not a shelf, each of whose writes leaves a stamp of who and when that stays for ever. */
  private readonly reports: Y.Map<unknown>

  constructor(readonly opened: OpenBoard) {
    this.orders = new Shelf(opened.board, 'orders', Order)
    this.reports = opened.stored.doc.getMap('team reports')
  }

  get access(): Access {
    return this.opened.sharing.access.get()
  }

  get order(): Order | undefined {
    return this.orders.get(LATEST)
  }

  /** Only one that the screen has signed. */
  get report(): Report | undefined {
    const stored = this.reports.get(LATEST)
    const report = stored instanceof Uint8Array ? (unpack(Report, stored) ?? undefined) : undefined
    const role =
      report && roleThatSigned(this.access.room, report.chain, statementOf(report), report.signature)
    return role === 'owner' ? report : undefined
  }

  get isScreenHere(): boolean {
    return this.opened.sharing.status.get().peers.some(({ role }) => role === 'owner')
  }

  post(order: Order): void {
    this.orders.set(LATEST, order)
  }

  tell(news: News): void {
    const { chain, signer } = this.access.own
    this.reports.set(LATEST, pack({ ...news, chain, signature: signer.sign(statementOf(news)) }))
  }
}
