import { WebrtcProvider } from 'y-webrtc'
import type * as Y from 'yjs'

/** Passes changes between this browser's tabs that give one name. Returns the function that stops it at once. */
export function provideToTabs(doc: Y.Doc, name: string): () => void {
  // With no signaling hosts y-webrtc opens no socket and no peer connection.
  const provider = new WebrtcProvider(name, doc, {
    signaling: [],
    peerOpts: { config: { iceServers: [] } },
  })
  // Presence has its own channel, and awareness would tick for nothing.
  provider.awareness.destroy()
  // y-webrtc disconnects at `beforeunload`, even if the person then stays.
  const comeBack = (): void => void setTimeout(() => provider.shouldConnect && provider.connect())
  addEventListener('beforeunload', comeBack)
  return () => {
    removeEventListener('beforeunload', comeBack)
    // `destroy` alone would take effect a moment later.
    provider.disconnect()
    provider.destroy()
  }
}
