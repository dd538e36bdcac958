import { base64urlnopad } from '@scure/base'
import type { GatewayPorts, GatewaySettings } from '../gateway/ports'
import { Alarm } from '../platform/clock'
import {
  isSwitchedOff,
  NOTHING_HELD,
  type HeldSummary,
  type HeldWelcome,
  type HoldProblem,
} from '../protocol/holding'
import type { ServerMessage } from '../protocol/messages'
import { HeldBoard } from './held-board'
import { HeldMemory } from './held-memory'
import type { Upload } from './upload'

/** What a board costs before it holds anything, which also bounds their number. */
const BOARD_OVERHEAD_BYTES = 8192
/** An upload that has been silent this long gives up its place and its memory. */
const STALL_MILLISECONDS = 20_000
/** How long a copy that only waits to be fetched is kept, and the share of the memory that all such have. */
const BRIEF = { milliseconds: 3600_000, share: 1 / 8 }
/** How long a passing copy outlasts the last piece that anyone fetched. */
const PASSING_MILLISECONDS = 60_000

/** The name under which a board's one large envelope arrives. A picture arrives under its own. */
export const LOG = ''

interface Arriving {
  readonly upload: Upload
  readonly channel: string
  readonly stall: Alarm
}

interface Place {
  readonly board: HeldBoard
  readonly arriving: Map<string, Arriving>
  readonly expiry: Alarm
  readonly passing: Alarm
}

/** Every shared board that the server holds in memory: for how long, and within how many bytes. */
export class HeldBoards {
  private readonly places = new Map<string, Place>()
  /** Those that are kept briefly, oldest first. */
  private readonly brief = new Set<HeldBoard>()
  private readonly memory: HeldMemory
  private readonly milliseconds: number

  constructor(
    { lingerMinutes, maxLingerMb }: GatewaySettings,
    private readonly ports: GatewayPorts,
    private readonly tell: (room: string, message: ServerMessage) => void,
  ) {
    this.memory = new HeldMemory(maxLingerMb * 2 ** 20)
    this.milliseconds = Math.round(lingerMinutes * 60_000)
  }

  get bytes(): number {
    return this.memory.usedBytes
  }

  get size(): number {
    return [...this.places.values()].filter(({ board }) => board.head > 0).length
  }

  get(room: string): HeldBoard | undefined {
    return this.places.get(room)?.board
  }

  /** Whether the server takes only a passing copy of this room's board. */
  isOff(room: string): boolean {
    return this.milliseconds === 0 || isSwitchedOff(this.get(room)?.turn ?? 0)
  }

  /** Gives a passing copy more time. */
  noteUse(room: string): void {
    const place = this.places.get(room)
    if (place?.board.isPassing) place.passing.set(PASSING_MILLISECONDS)
  }

  /** Drops a copy, and remembers the owner's switch. */
  empty(room: string): void {
    const place = this.places.get(room)
    if (!place) return
    for (const name of place.arriving.keys()) this.end(room, name)
    place.board.empty(this.newId())
    this.announce(room)
  }

  /** Tells a member who joins what is held. */
  welcome(room: string, subject: string): HeldWelcome {
    const place = this.places.get(room)
    return {
      summary: this.summaryOf(room),
      pictures: place?.board.pictureList ?? [],
      milliseconds: this.milliseconds,
      isFromOthers: !!place?.board.isFromOthersThan(subject),
    }
  }

  /** A copy does not expire while anyone is there. */
  roomOpened(room: string): void {
    this.places.get(room)?.expiry.clear()
  }

  roomEmptied(room: string): void {
    const place = this.places.get(room)
    if (place?.board.isPassing) this.empty(room)
    if (this.milliseconds === 0 || (place?.board.head === 0 && place.board.turn === 0)) this.drop(room)
    else
      place?.expiry.set(
        Math.min(this.milliseconds, this.brief.has(place.board) ? BRIEF.milliseconds : Infinity),
      )
  }

  /** Such copies make way for each other, so that any number of them leave the boards their space. */
  keepBriefly(room: string): void {
    const board = this.get(room)
    if (!board) return
    let bytes = [...this.brief.add(board)].reduce((sum, one) => sum + one.bytes, 0)
    for (const oldest of this.brief) {
      if (oldest === board || bytes <= this.memory.maxBytes * BRIEF.share) return
      bytes -= oldest.bytes
      this.drop(oldest.room)
    }
  }

  memberLeft(room: string, channel: string): void {
    for (const [name, arriving] of this.places.get(room)?.arriving ?? [])
      if (arriving.channel === channel) this.abandon(room, name)
  }

  announce(room: string): void {
    this.tell(room, { type: 'held', ...this.summaryOf(room) })
  }

  /** The room's board, with space for an address to add this much, or why there is none. */
  makeSpace(room: string, address: string, bytes: number): HeldBoard | HoldProblem {
    const known = this.get(room)
    const board = known ?? new HeldBoard(room, this.newId(), this.memory.note)
    const needed = bytes + (known ? 0 : BOARD_OVERHEAD_BYTES)
    if (board.bytes + needed > this.memory.maxBytes) return 'too-large'
    const victims = this.memory.victimsFor(board, address, needed)
    if (!victims) return 'full'
    for (const victim of victims) {
      this.ports.evicted?.(victim.room, victim.bytes)
      this.drop(victim.room)
    }
    if (known) return known
    board.charge(address, BOARD_OVERHEAD_BYTES)
    const expiry = new Alarm(this.ports.clock, () => this.drop(room))
    const passing = new Alarm(this.ports.clock, () => board.isPassing && this.empty(room))
    this.places.set(room, { board, arriving: new Map(), expiry, passing })
    return board
  }

  /** Whatever is arriving under a name. Its giver gets more time. */
  arriving(room: string, name: string, channel: string): Upload | 'busy' | undefined {
    const arriving = this.places.get(room)?.arriving.get(name)
    if (arriving && arriving.channel !== channel) return 'busy'
    arriving?.stall.set(STALL_MILLISECONDS)
    return arriving?.upload
  }

  /** Keeps the place and the memory for an upload. A member has one envelope and one picture under way at most. */
  begin(room: string, name: string, channel: string, upload: Upload): void {
    const place = this.places.get(room)
    if (!place) return
    for (const [other, arriving] of place.arriving)
      if (arriving.channel === channel && (other === LOG) === (name === LOG)) this.end(room, other)
    const stall = new Alarm(this.ports.clock, () => this.abandon(room, name))
    stall.set(STALL_MILLISECONDS)
    place.arriving.set(name, { upload, channel, stall })
    place.board.charge(upload.giver.address, upload.data.length)
    if (name === LOG) this.announce(room)
  }

  end(room: string, name: string): void {
    const place = this.places.get(room)
    const arriving = place?.arriving.get(name)
    if (!place || !arriving) return
    arriving.stall.clear()
    place.arriving.delete(name)
    place.board.charge(arriving.upload.giver.address, -arriving.upload.data.length)
  }

  abandon(room: string, name: string): void {
    this.end(room, name)
    if (name === LOG) this.announce(room)
  }

  drop(room: string): void {
    const place = this.places.get(room)
    if (!place) return
    for (const name of place.arriving.keys()) this.end(room, name)
    for (const [address, bytes] of place.board.shares) place.board.charge(address, -bytes)
    place.expiry.clear()
    place.passing.clear()
    this.places.delete(room)
    this.brief.delete(place.board)
    this.announce(room)
  }

  clear(): void {
    for (const room of this.places.keys()) this.drop(room)
  }

  private newId(): string {
    return base64urlnopad.encode(this.ports.random(9))
  }

  private summaryOf(room: string): HeldSummary {
    const place = this.places.get(room)
    const upload = place?.arriving.get(LOG)?.upload
    return {
      ...(place?.board.summary ?? NOTHING_HELD),
      filling: upload?.giver.isEditor ? upload.percent : null,
    }
  }
}
