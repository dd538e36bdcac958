import { WebrtcProvider } from 'y-webrtc'
import type * as Y from 'yjs'

/** Keeps the tabs of one browser in step, with or without a network. Returns the function that stops it. */
export function syncTabs(doc: Y.Doc, room: string): () => void {
  // With no signaling hosts y-webrtc opens no socket and no peer connection.
  const provider = new WebrtcProvider(`meshboard:${room}`, doc, {
    signaling: [],
    peerOpts: { config: { iceServers: [] } },
  })
  // Presence has its own channel, and awareness would tick for nothing.
  provider.awareness.destroy()
  return () => provider.destroy()
}
