import { randomBytes } from 'node:crypto'
import { atom } from 'nanostores'
import { WebSocket } from 'ws'
import * as Y from 'yjs'
import { deviceFrom } from '../../app/core/access/device'
import { accessFrom } from '../../app/core/access/keys'
import { readFragment } from '../../app/core/access/link'
import { Board } from '../../app/core/board/board'
import type { Ports } from '../../app/core/sync/ports'
import { Session } from '../../app/core/sync/session'
import { systemClock } from '../../signaling/platform/clock'

function portsTo(server: { port: number }): Ports {
  return {
    clock: systemClock,
    random: (length) => crypto.getRandomValues(new Uint8Array(length)),
    openLink: null,
    openSocket(room, events) {
      const socket = new WebSocket(`ws://127.0.0.1:${server.port}/rooms/${room}`)
      socket.on('message', (data: Buffer) =>
        events.message(new Uint8Array(data.buffer, data.byteOffset, data.length)),
      )
      socket.on('close', events.closed).on('error', () => socket.terminate())
      return {
        send: (data) => void (socket.readyState === WebSocket.OPEN && socket.send(data)),
        close: () => socket.close(),
      }
    },
  }
}

/** The real board and sync code in Node, with no screen, store or WebRTC. */
export class HeadlessMember {
  readonly doc = new Y.Doc()
  readonly board = new Board(this.doc, { measure: (text) => text.length * 0.5 })
  readonly profile = atom({ name: '', color: 'blue' })
  readonly session: Session

  constructor(server: { port: number }, link: string, name: string) {
    this.profile.set({ name, color: 'blue' })
    const access = accessFrom(readFragment(new URL(link).hash.slice(1)))
    this.session = new Session(
      {
        identity: { access, device: deviceFrom(randomBytes(32)), tab: 'tab' },
        doc: this.doc,
        shelf: { envelopes: [], add() {}, remove() {} },
        profile: this.profile,
        isSaved: atom(true),
        hasBoard: false,
        onRevoked() {},
        onStranded() {},
      },
      portsTo(server),
    )
  }

  /** Resolves once it has caught up. */
  join(): Promise<this> {
    this.session.connection.connect()
    return new Promise((resolve) => {
      const stop = this.session.status.listen(({ state }) => {
        if (state !== 'SYNCED') return
        stop()
        resolve(this)
      })
    })
  }
}
