import type { Page } from '@playwright/test'
import { ServerMessage } from '../../../signaling/protocol/messages'
import { unpack } from '../../../signaling/protocol/wire'

declare global {
  interface Window {
    wires: { socket?: WebSocket; links: RTCPeerConnection[]; channels: RTCDataChannel[] }
  }
}

function keepWires(): void {
  const wires: Window['wires'] = (window.wires = { links: [], channels: [] })
  window.WebSocket = new Proxy(WebSocket, {
    construct: (Real, args) => (wires.socket = Reflect.construct(Real, args)),
  })
  if (!window.RTCPeerConnection) return
  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(configuration?: RTCConfiguration) {
      super(configuration)
      wires.links.push(this)
      this.addEventListener('datachannel', ({ channel }) => wires.channels.push(channel))
    }

    override createDataChannel(label: string, options?: RTCDataChannelInit) {
      const channel = super.createDataChannel(label, options)
      wires.channels.push(channel)
      return channel
    }
  }
}

/** Watches a page's real connections, and can write to them behind the app's back. */
export class Wiretap {
  /** Every request and socket message that the page sent to the server. */
  readonly sent: Buffer[] = []
  readonly received: ServerMessage[] = []

  private constructor(readonly page: Page) {
    page.on('request', async (request) => {
      const headers = await request.allHeaders().catch(() => request.headers())
      this.sent.push(Buffer.from(JSON.stringify([request.url(), headers, request.postData()])))
    })
    page.on('websocket', (socket) => {
      this.sent.push(Buffer.from(socket.url()))
      socket.on('framesent', ({ payload }) => this.sent.push(Buffer.from(payload)))
      if (!socket.url().includes('/rooms/')) return
      socket.on('framereceived', ({ payload }) =>
        this.received.push(unpack(ServerMessage, Buffer.from(payload))!),
      )
    })
  }

  /** Call it before the page opens a board. */
  static async on(page: Page): Promise<Wiretap> {
    await page.addInitScript(keepWires)
    return new Wiretap(page)
  }

  linksMade(): Promise<number> {
    return this.page.evaluate(() => window.wires.links.length)
  }

  toServer(data: Uint8Array): Promise<void> {
    return this.page.evaluate((bytes) => window.wires.socket!.send(new Uint8Array(bytes)), [...data])
  }

  /** Writes to every open data channel. */
  toPeers(data: Uint8Array | string): Promise<void> {
    return this.page.evaluate(
      (message) => {
        const open = window.wires.channels.filter(({ readyState }) => readyState === 'open')
        if (open.length === 0) throw new Error('No data channel is open.')
        for (const channel of open) {
          if (typeof message === 'string') channel.send(message)
          else channel.send(new Uint8Array(message))
        }
      },
      typeof data === 'string' ? data : [...data],
    )
  }

  /** Chromium's offline mode stops new connections only. */
  async goOffline(): Promise<void> {
    await this.page.context().setOffline(true)
    await this.page.evaluate(() => {
      for (const wire of [window.wires.socket, ...window.wires.links]) wire?.close()
    })
  }

  goOnline(): Promise<void> {
    return this.page.context().setOffline(false)
  }
}
