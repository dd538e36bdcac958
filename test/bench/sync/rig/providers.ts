import { base64 } from '@scure/base'
import { atom } from 'nanostores'
import { WebrtcProvider } from 'y-webrtc'
import * as Y from 'yjs'
import { Board } from '../../../../app/core/board/board'
import { openBoard } from '../../../../app/core/open-board'
import { memoryStore } from '../../../../app/core/storage/memory-store'
import { estimateWidth } from '../../../support/estimate-width'
import { IDLE, type Activity } from '../../../../app/core/board/activity'
import { browserPorts } from '../../../../app/browser/network/ports'
import { writeGesture } from '../../../../app/core/sync/presence/presence-packet'

export interface Provider {
  readonly board: Board
  connect(): void
  disconnect(): void
  isSynced(): boolean
  links(): number
  show(activity: Activity): void
}

/** `changed` is called whenever `isSynced` may have. */
type Provide = (room: { fragment: string; signaling: string }, changed: () => void) => Promise<Provider>

export const PROVIDERS: Record<string, Provide> = {
  // Both read each change into shapes. This one also logs it in a store in memory.
  async Meshboard({ fragment }, changed) {
    const { board, membership } = await openBoard(new URL(`#${fragment}`, location.href).href, {
      store: memoryStore(),
      network: browserPorts,
      measure: estimateWidth,
      profile: atom({ name: 'Quiet Heron', color: 'blue' }),
      onError: reportError,
    })
    const { session } = membership.seat.get()
    session.status.listen(changed)
    return {
      board,
      connect: () => session.connection.connect(),
      disconnect: () => session.connection.stop(),
      isSynced: () => session.status.get().state === 'SYNCED',
      links: () => session.status.get().peers.filter(({ path }) => path === 'direct').length,
      show: (activity) => session.setActivity(activity),
    }
  },

  // Its defaults, but for the public signaling and STUN hosts.
  async 'y-webrtc'({ fragment, signaling }, changed) {
    const doc = new Y.Doc()
    let provider: WebrtcProvider | undefined
    let sent = IDLE
    const links = () => [...(provider?.room?.webrtcConns.values() ?? [])].filter((link) => link.connected)
    return {
      board: new Board(doc, { measure: estimateWidth }),
      connect() {
        if (provider) return provider.connect()
        provider = new WebrtcProvider(fragment, doc, {
          signaling: [signaling],
          peerOpts: { config: { iceServers: [] } },
        })
        provider.on('synced', changed)
      },
      disconnect: () => provider?.disconnect(),
      isSynced: () => links().length > 0 && !!provider?.room?.synced,
      links: () => links().length,
      // As Meshboard does, it sends only a stroke's new samples.
      show(activity) {
        const wire = writeGesture(activity.gesture, sent.gesture)
        const gesture =
          wire?.kind === 'ink' ? { ...wire, run: { ...wire.run, ink: base64.encode(wire.run.ink) } } : null
        provider?.awareness.setLocalState({ cursor: activity.cursor, gesture })
        sent = activity
      },
    }
  },
}
