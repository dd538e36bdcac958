import * as v from 'valibot'
import type * as Y from 'yjs'
import { KeyChain, roleThatSigned, statement } from '../../../signaling/protocol/proof'
import { bytes, count, pack, unpack } from '../../../signaling/protocol/wire'
import type { Access } from '../access/keys'
import type { OpenBoard } from '../open-board'
import { Shelf } from '../teams/shelf'
import { idOf, Order } from './orders'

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

/** A screen's letterbox, which holds its latest order and report. The screen owns it, and its room is the screen's id. */
export class ScreenBox {
  private readonly shelf: Shelf<Order>
  /** Not a shelf, each of whose writes leaves a stamp of who and when that stays for ever. */
  private readonly reports: Y.Map<unknown>

  constructor(readonly opened: OpenBoard) {
    this.shelf = new Shelf(opened.board, 'orders', Order)
    this.reports = opened.stored.doc.getMap('team reports')
  }

  get access(): Access {
    return this.opened.sharing.access.get()
  }

  /** One, unless members have posted without seeing each other's, as they do after the server has restarted. */
  get orders(): Order[] {
    return [...this.shelf.all().values()]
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

  /** Each order has a place of its own. In a shared one, chance could let an earlier order win. */
  post(order: Order): void {
    this.shelf.set(idOf(order), order)
    for (const id of this.shelf.all().keys()) if (id !== idOf(order)) this.shelf.delete(id)
  }

  tell(news: News): void {
    const { chain, signer } = this.access.own
    this.reports.set(LATEST, pack({ ...news, chain, signature: signer.sign(statementOf(news)) }))
  }
}
