import { randomBytes } from '@noble/hashes/utils.js'
import { base64 } from '@scure/base'
import { atom } from 'nanostores'
import { WebrtcProvider } from 'y-webrtc'
import type * as Y from 'yjs'
import { deviceFrom } from '../../../../app/core/access/device'
import { accessFrom } from '../../../../app/core/access/keys'
import { readFragment } from '../../../../app/core/access/link'
import { IDLE, type Activity } from '../../../../app/core/board/activity'
import { browserPorts } from '../../../../app/browser/network/ports'
import { writeGesture } from '../../../../app/core/sync/presence/presence-packet'
import { Session } from '../../../../app/core/sync/session'

export interface Provider {
  connect(): void
  disconnect(): void
  isSynced(): boolean
  links(): number
  show(activity: Activity): void
}

/** `changed` is called whenever `isSynced` may have. */
type Provide = (doc: Y.Doc, room: { fragment: string; signaling: string }, changed: () => void) => Provider

export const PROVIDERS: Record<string, Provide> = {
  Meshboard(doc, { fragment }, changed) {
    const session = new Session(
      {
        identity: {
          access: accessFrom(readFragment(fragment)),
          device: deviceFrom(randomBytes(32)),
          tab: 'tab',
        },
        doc,
        shelf: { envelopes: [], add() {}, remove() {} },
        profile: atom({ name: 'Quiet Heron', color: 'blue' }),
        isSaved: atom(true),
        hasBoard: false,
        onRevoked() {},
        onStranded() {},
      },
      browserPorts,
    )
    session.status.listen(changed)
    return {
      connect: () => session.connection.connect(),
      disconnect: () => session.connection.stop(),
      isSynced: () => session.status.get().state === 'SYNCED',
      links: () => session.status.get().peers.filter(({ path }) => path === 'direct').length,
      show: (activity) => session.setActivity(activity),
    }
  },

  // Its defaults, but for the public signaling and STUN hosts.
  'y-webrtc'(doc, { fragment, signaling }, changed) {
    let provider: WebrtcProvider | undefined
    let sent = IDLE
    const links = () => [...(provider?.room?.webrtcConns.values() ?? [])].filter((link) => link.connected)
    return {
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
