import { randomBytes } from '@noble/hashes/utils.js'
import { base64urlnopad } from '@scure/base'
import { atom } from 'nanostores'
import * as v from 'valibot'
import * as Y from 'yjs'
import { Alarm, systemClock } from '../../../signaling/platform/clock'
import { bytes, count, pack, unpack } from '../../../signaling/protocol/wire'
import { deviceFrom } from '../access/device'
import { accessFrom, newBoardAccess, seedOf, type Access } from '../access/keys'
import { fragmentOf, readFragment } from '../access/link'
import { unseal } from '../access/sealing'
import { deleteBoard } from '../storage/library/board-actions'
import { deviceSeed } from '../storage/library/library'
import { JoinCodeHost } from '../sync/join-code/host'
import type { JoinCodePorts } from '../sync/join-code/line'
import { openLetterbox } from '../teams/letterbox'
import { allRecords } from '../teams/records'
import type { TeamOptions } from '../teams/team'
import { caughtUp } from '../teams/waiting'
import { idOf, Instructions, Order, supersedes } from './orders'
import { DESK, ScreenBox } from './screen-box'

export const REPORT_MILLISECONDS = 5 * 60_000

const KEY = 'meshboard.screen'

const Kept = v.object({
  /** The owner link of its letterbox. */
  box: v.string(),
  order: v.optional(Order),
  /** The letterbox as it was, and the id that this screen writes in it under. */
  copy: v.optional(v.object({ client: count, update: bytes() })),
})
type Kept = v.InferOutput<typeof Kept>

function instructionsIn({ sealed }: Order, { own }: Access): Instructions | null {
  try {
    return unpack(Instructions, unseal(deviceFrom(seedOf(own)), sealed) ?? new Uint8Array())
  } catch {
    return null
  }
}

/** A screen's own side: it is adopted, takes orders from its letterbox, and reports there. Its store is its alone. */
export class Screen {
  /** Null until it has been adopted. */
  readonly instructions = atom<Instructions | null>(null)
  /** The check symbol of the desk that knocked last. */
  readonly symbol = atom<readonly string[] | null>(null)
  box: ScreenBox | undefined
  private kept: Kept | null = null
  private access: Access
  private news = { obeyed: '', lacksBoard: false }
  private readonly heartbeat: Alarm

  constructor(private readonly options: TeamOptions) {
    this.heartbeat = new Alarm(options.clock ?? systemClock, () => this.report())
    this.access = newBoardAccess(options.random ?? randomBytes)
    try {
      const kept = unpack(Kept, base64urlnopad.decode(options.store.settings.getItem(KEY) ?? ''))
      if (!kept) return
      this.access = accessFrom(readFragment(kept.box))
      this.kept = kept
      this.instructions.set(kept.order ? instructionsIn(kept.order, this.access) : null)
    } catch {
      // A screen whose memory is unsound asks to be adopted.
    }
  }

  /** Deletes every board that it is not to show, and any copy whose key is stronger than the one that it now has. */
  async forgetOtherBoards(): Promise<void> {
    const { store } = this.options
    const shown = (this.instructions.get()?.links ?? []).map((link) => accessFrom(readFragment(link)))
    for (const record of await allRecords(store))
      if (!shown.some(({ room, role }) => record.rooms.includes(room) && record.role === role))
        await deleteBoard(store, record)
  }

  /** Goes into its letterbox, if it has one, and stays there. */
  async connect(): Promise<void> {
    const { access, kept, options } = this
    if (!kept) return
    const seed = await deviceSeed(options.store, options.random ?? randomBytes)
    const opened = await openLetterbox(access, seed, options)
    if (access !== this.access || this.box) return opened.close()
    const { doc } = opened.stored
    // A document remembers each writer for ever. Going on as the same one keeps it flat through any number of reloads.
    if (kept.copy) {
      Y.applyUpdate(doc, kept.copy.update)
      doc.clientID = kept.copy.client
    }
    this.box = new ScreenBox(opened)
    doc.on('update', () => this.takeOrder())
    opened.sharing.markShared()
    this.report()
    opened.sharing.start()
  }

  /** Shows a code. Each desk that knocks gets a new letterbox, so that none that knocked before can give orders. */
  offer(ports: JoinCodePorts): JoinCodeHost {
    const host = new JoinCodeHost(ports, () => this.access)
    host.knockers.listen(([knocker]) => {
      if (!knocker) return
      if (knocker.profile.name !== DESK.name) return host.dismiss(knocker.id)
      const leaving = this.stop()
      this.access = newBoardAccess(ports.random)
      this.keep({ box: fragmentOf(this.access.own) })
      this.symbol.set(knocker.meeting.symbol)
      host.admit(knocker, 'editor')
      leaving.then(() => this.connect()).catch(this.options.onError)
    })
    host.open()
    return host
  }

  /** Says that the present instructions are being carried out. */
  confirm(lacksBoard: boolean): void {
    const obeyed = this.kept?.order ? idOf(this.kept.order) : ''
    if (obeyed === this.news.obeyed && lacksBoard === this.news.lacksBoard) return
    this.news = { obeyed, lacksBoard }
    this.report()
  }

  /** Tells the team that it has been removed, and forgets the team. Call it once its boards are gone. */
  async leaveTeam(): Promise<void> {
    this.confirm(false)
    await this.connect()
    if (this.box) await caughtUp(this.box.opened, this.options.clock ?? systemClock)
    await this.stop()
    this.keep(null)
    this.news = { obeyed: '', lacksBoard: false }
    this.instructions.set(null)
  }

  async stop(): Promise<void> {
    const { box } = this
    this.box = undefined
    this.heartbeat.clear()
    await box?.opened.close()
  }

  private takeOrder(): void {
    const { kept, access } = this
    let order = kept?.order
    for (const posted of this.box?.orders ?? []) if (supersedes(access.room, posted, order)) order = posted
    if (!kept || !order || order === kept.order) return
    const instructions = instructionsIn(order, access)
    if (instructions && this.keep({ ...kept, order })) this.instructions.set(instructions)
  }

  private report(): void {
    const { box } = this
    if (!box) return
    const { doc } = box.opened.stored
    box.tell({ ...this.news, at: Math.floor((this.options.date ?? Date.now)()) })
    if (this.kept)
      this.keep({ ...this.kept, copy: { client: doc.clientID, update: Y.encodeStateAsUpdate(doc) } })
    this.heartbeat.set(REPORT_MILLISECONDS)
  }

  /** False if it could not be stored. An order would then be lost in the reload that carries it out. */
  private keep(kept: Kept | null): boolean {
    const { store, onError } = this.options
    try {
      if (kept) store.settings.setItem(KEY, base64urlnopad.encode(pack(kept)))
      else store.settings.removeItem(KEY)
      this.kept = kept
      return true
    } catch (error) {
      onError(error)
      return false
    }
  }
}
