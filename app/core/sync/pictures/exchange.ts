import type { ReadableAtom } from 'nanostores'
import type { Clock } from '../../../../signaling/platform/clock'
import { pack, unpack } from '../../../../signaling/protocol/wire'
import type { Extension } from '../session'
import { Fetcher, type PeerPath } from './fetcher'
import { BlobMessage, type SendBlobMessage } from './messages'
import { Supplier } from './supplier'

/** One board's blobs on this device. No call rejects. */
export interface BlobSource {
  has(hash: string): Promise<boolean>
  get(hash: string): Promise<Blob | undefined>
  put(hash: string, blob: Blob): Promise<void>
}

/** The part of a session that blobs travel by. */
export interface Carrier {
  readonly extension: Extension
  readonly status: ReadableAtom<{
    readonly peers: readonly PeerPath[]
    readonly visitors?: readonly PeerPath[]
    readonly picturesComing?: number
  }>
}

/** Gives this device's blobs to peers, and gets theirs. It outlasts a session, and so does a transfer. */
export class BlobExchange {
  private readonly fetcher: Fetcher
  private readonly supplier: Supplier
  private readonly waiting = new Map<string, ((blob: Blob) => void)[]>()
  private carrier: Carrier | null = null
  private cleanups: (() => void)[] = []

  constructor(
    private readonly blobs: BlobSource,
    clock: Clock,
  ) {
    const send: SendBlobMessage = (channel, message) => this.carrier?.extension.send(channel, pack(message))
    this.supplier = new Supplier((hash) => blobs.get(hash), send, clock)
    this.fetcher = new Fetcher(send, (hash, blob) => this.fetched(hash, blob), clock)
  }

  /** Moves to a session, and leaves the one before. */
  use(carrier: Carrier): void {
    this.leave()
    this.carrier = carrier
    this.cleanups = [
      carrier.extension.onMessage((channel, data) => this.receive(channel, data)),
      // What the server holds comes from there, which spares a relayed peer's line.
      carrier.status.subscribe(({ peers, visitors = [], picturesComing }) =>
        this.fetcher.setPaths(
          [...peers, ...visitors].filter(
            ({ path }) => path === 'direct' || (path === 'relay' && !picturesComing),
          ),
        ),
      ),
    ]
  }

  /** For a blob that is needed now. It waits for as long as nobody here has it. */
  load(hash: string): Promise<Blob> {
    return new Promise((resolve) => {
      this.waiting.set(hash, [...(this.waiting.get(hash) ?? []), resolve])
      void this.blobs.get(hash).then((blob) => {
        if (blob) this.deliver(hash, blob)
        else if (this.waiting.has(hash)) this.fetcher.want(hash, true)
      })
    })
  }

  /** Sees to it that this device has these blobs, so that it can show them offline and hand them on. */
  async keep(hashes: ReadonlySet<string>): Promise<void> {
    for (const hash of hashes) {
      if (!(await this.blobs.has(hash))) this.fetcher.want(hash, false)
      // An import can bring a blob that was being waited for.
      else if (this.waiting.has(hash)) void this.load(hash)
      else this.fetcher.cancel(hash)
    }
  }

  stop(): void {
    this.leave()
    this.fetcher.stop()
    this.supplier.stop()
  }

  private leave(): void {
    for (const cleanup of this.cleanups.splice(0)) cleanup()
    this.carrier = null
    this.fetcher.setPaths([])
  }

  private receive(channel: string, data: Uint8Array): void {
    const message = unpack(BlobMessage, data)
    if (message?.kind === 'get') void this.supplier.answer(channel, message)
    else if (message?.kind === 'piece') this.fetcher.received(channel, message)
    else if (message) this.fetcher.lacked(channel, message.hash)
  }

  private fetched(hash: string, blob: Blob): void {
    void this.blobs.put(hash, blob)
    this.deliver(hash, blob)
  }

  private deliver(hash: string, blob: Blob): void {
    this.fetcher.cancel(hash)
    for (const resolve of this.waiting.get(hash) ?? []) resolve(blob)
    this.waiting.delete(hash)
  }
}
