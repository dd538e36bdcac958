import { Alarm, type Clock } from '../../../../signaling/platform/clock'
import type { Path } from '../peers/peer'
import type { Piece, SendBlobMessage } from './messages'
import { Pace } from './pace'
import { PartialBlob } from './partial-blob'

const SILENCE_MILLISECONDS = 4000
/** How long one blob is fetched from one peer before others get a turn, so that a slow peer cannot hold up all. */
const TURN_MILLISECONDS = 15_000
const REST_MILLISECONDS = { first: 1000, longest: 30_000 }

export interface PeerPath {
  readonly channel: string
  readonly path: Path
}

interface Source extends PeerPath {
  readonly pace: Pace
}

interface Want {
  readonly hash: string
  partial: PartialBlob
  /** Those who lacked it or were silent in this round. */
  readonly tried: Set<string>
  /** Those whose bytes did not match the hash. */
  readonly distrusted: Set<string>
}

interface Turn {
  readonly want: Want
  readonly source: Source
  readonly endsAt: number
  /** The pieces on their way, in order. */
  readonly asked: { readonly length: number; readonly time: number }[]
  askedUpTo: number
}

/** Gets missing blobs from whoever has them, one at a time, and keeps what has arrived when a peer drops. */
export class Fetcher {
  private wants: Want[] = []
  /** In the order that they are asked. */
  private sources: Source[] = []
  private turn: Turn | null = null
  private restMilliseconds = REST_MILLISECONDS.first
  private readonly silence: Alarm
  private readonly rest: Alarm

  constructor(
    private readonly send: SendBlobMessage,
    private readonly onFetched: (hash: string, blob: Blob) => void,
    private readonly clock: Clock,
  ) {
    this.silence = new Alarm(clock, () => this.passTurn(true))
    this.rest = new Alarm(clock, () => this.startRound())
  }

  /** An urgent blob, such as one on screen, goes to the front of the line. */
  want(hash: string, isUrgent: boolean): void {
    const known = this.wants.find((want) => want.hash === hash)
    if (known && !isUrgent) return
    const want = known ?? { hash, partial: new PartialBlob(), tried: new Set(), distrusted: new Set() }
    if (isUrgent) this.wants = [want, ...this.wants.filter((other) => other !== want)]
    else this.wants.push(want)
    if (!known) this.restMilliseconds = REST_MILLISECONDS.first
    this.startTurn()
  }

  cancel(hash: string): void {
    this.wants = this.wants.filter((want) => want.hash !== hash)
    if (this.turn?.want.hash === hash) this.endTurn()
  }

  /** Says who can be reached. A peer on a new path starts afresh, since what was asked of it may be lost. */
  setPaths(paths: readonly PeerPath[]): void {
    const fresh = new Map(paths.map(({ channel, path }) => [channel, path]))
    const kept = this.sources.filter(({ channel, path }) => fresh.get(channel) === path)
    for (const { channel } of kept) fresh.delete(channel)
    const added = [...fresh].map(([channel, path]) => ({ channel, path, pace: new Pace() }))
    // Direct peers first, so that the server carries only what it must.
    const direct = added.filter(({ path }) => path === 'direct')
    this.sources = [...direct, ...kept, ...added.filter((source) => !direct.includes(source))]
    for (const { channel } of added) for (const want of this.wants) want.tried.delete(channel)
    if (this.turn && !kept.includes(this.turn.source)) this.endTurn()
    else if (added.length > 0) this.startTurn()
  }

  lacked(channel: string, hash: string): void {
    const turn = this.turnFor(channel, hash)
    turn?.want.tried.add(channel)
    if (turn) this.endTurn()
  }

  received(channel: string, { hash, at, size, type, data }: Piece): void {
    const turn = this.turnFor(channel, hash)
    if (at !== turn?.want.partial.length) return
    const { want, source, asked } = turn
    const [request] = asked
    // A late reply from an earlier turn may be of another length.
    if (!request || data.length !== Math.max(0, Math.min(request.length, size - at))) return
    asked.shift()
    want.partial.add(channel, data)
    source.pace.arrived(data.length, this.clock.now() - request.time)
    if (want.partial.length >= size) this.finish(want, type)
    else if (this.clock.now() >= turn.endsAt) this.passTurn(false)
    else this.ask(turn, size)
  }

  stop(): void {
    this.wants = []
    this.endTurn()
  }

  private turnFor(channel: string, hash: string): Turn | null {
    return this.turn?.source.channel === channel && this.turn.want.hash === hash ? this.turn : null
  }

  private startTurn(): void {
    if (this.turn) return
    for (const want of this.wants) {
      const source = this.sources.find(
        ({ channel }) => !want.tried.has(channel) && !want.distrusted.has(channel),
      )
      if (!source) continue
      const { length } = want.partial
      this.turn = { want, source, endsAt: this.clock.now() + TURN_MILLISECONDS, asked: [], askedUpTo: length }
      // One piece, until they are known to have it.
      return this.ask(this.turn, length + 1)
    }
    if (this.wants.length > 0 && this.sources.length > 0) this.rest.ensure(this.restMilliseconds)
    else this.rest.clear()
  }

  /** Starts another round, since peers who lacked a blob may have fetched it since. */
  private startRound(): void {
    this.restMilliseconds = Math.min(REST_MILLISECONDS.longest, this.restMilliseconds * 2)
    for (const want of this.wants) want.tried.clear()
    this.startTurn()
  }

  private ask(turn: Turn, size: number): void {
    const { want, source } = turn
    this.silence.set(SILENCE_MILLISECONDS)
    while (turn.askedUpTo < size && turn.askedUpTo - want.partial.length < source.pace.windowBytes) {
      const [at, length] = [turn.askedUpTo, source.pace.pieceBytes]
      turn.asked.push({ length, time: this.clock.now() })
      turn.askedUpTo += length
      this.send(source.channel, { kind: 'get', hash: want.hash, at, length })
    }
  }

  private finish(want: Want, type: string): void {
    const { hash, partial } = want
    const blob = partial.finish(hash, type)
    if (blob) {
      this.cancel(hash)
      return this.onFetched(hash, blob)
    }
    // Of several givers, nobody can tell which was wrong.
    if (partial.givers.size === 1) for (const giver of partial.givers) want.distrusted.add(giver)
    want.partial = new PartialBlob()
    this.endTurn()
  }

  /** Sends the blob and the peer to the back of their lines. */
  private passTurn(wasSilent: boolean): void {
    if (!this.turn) return
    const { want, source } = this.turn
    if (wasSilent) want.tried.add(source.channel)
    this.wants = [...this.wants.filter((other) => other !== want), want]
    this.sources = [...this.sources.filter((other) => other !== source), source]
    this.endTurn()
  }

  private endTurn(): void {
    this.turn = null
    this.silence.clear()
    this.startTurn()
  }
}
