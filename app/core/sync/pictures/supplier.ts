import { Alarm, type Clock } from '../../../../signaling/platform/clock'
import type { Get, SendBlobMessage } from './messages'

const KEEP_MILLISECONDS = 5000

interface Reading {
  readonly hash: string
  isRead: boolean
  readonly contents: Promise<{ bytes: Uint8Array; type: string } | undefined>
}

/** Answers peers who ask for pieces. It holds in memory the one blob that each is fetching. */
export class Supplier {
  private readonly readings = new Map<string, Reading>()
  private readonly idle: Alarm

  constructor(
    private readonly find: (hash: string) => Promise<Blob | undefined>,
    private readonly send: SendBlobMessage,
    clock: Clock,
  ) {
    this.idle = new Alarm(clock, () => this.readings.clear())
  }

  async answer(channel: string, { hash, at, length }: Get): Promise<void> {
    const last = this.readings.get(channel)
    // One read at a time, or a peer could fill memory by asking for every picture at once. It will ask again.
    if (last && !last.isRead && last.hash !== hash) return
    const reading = [...this.readings.values()].find((open) => open.hash === hash) ?? {
      hash,
      isRead: false,
      contents: this.read(hash).catch(() => undefined),
    }
    this.readings.set(channel, reading)
    this.idle.set(KEEP_MILLISECONDS)
    const contents = await reading.contents
    reading.isRead = true
    if (contents) {
      const { bytes, type } = contents
      const data = bytes.subarray(at, at + length)
      return this.send(channel, { kind: 'piece', hash, at, size: bytes.length, type, data })
    }
    // It may be here by the next time that it is asked for.
    if (this.readings.get(channel) === reading) this.readings.delete(channel)
    this.send(channel, { kind: 'lack', hash })
  }

  stop(): void {
    this.idle.clear()
    this.readings.clear()
  }

  private async read(hash: string): Reading['contents'] {
    const blob = await this.find(hash)
    return blob && { bytes: new Uint8Array(await blob.arrayBuffer()), type: blob.type }
  }
}
