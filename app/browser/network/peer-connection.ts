import type SimplePeer from 'simple-peer'

/** The browser's connection inside a simple-peer, which has no public way to add a channel or to watch ICE. */
export const connectionOf = (peer: SimplePeer.Instance): RTCPeerConnection =>
  (peer as unknown as { _pc: RTCPeerConnection })._pc
