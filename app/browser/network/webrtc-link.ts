import type SimplePeer from 'simple-peer'
import Peer from 'simple-peer/simplepeer.min.js'
import type { Link, LinkEvents, LinkSignal } from '../../core/sync/ports'
import { connectionOf } from './peer-connection'

// Both are agreed on beforehand. Otherwise simple-peer would take any channel that the other end announced for its own.
const RELIABLE_CHANNEL = { negotiated: true, id: 0 }
const LOSSY_CHANNEL = { negotiated: true, id: 100, ordered: false, maxRetransmits: 0 }
const MAX_LOSSY_BACKLOG_BYTES = 64 * 1024

const accepted = new Set<RTCIceServer['urls']>()

/** One address that a browser refuses would fail every link. Some versions of Safari refuse even a sound `?transport=`. */
function isAccepted(server: RTCIceServer): boolean {
  try {
    if (!accepted.has(server.urls)) new RTCPeerConnection({ iceServers: [server] }).close()
    accepted.add(server.urls)
    return true
  } catch (error) {
    console.warn(server.urls, error)
    return false
  }
}

/** The server answers STUN on its own port. A TURN address carries its credentials before an `@`. */
function iceServersFor(urls: readonly string[]): RTCIceServer[] {
  const port = location.port || (location.protocol === 'https:' ? '443' : '80')
  const configured = urls.map((url) => {
    const [, scheme, username, credential, address] = /^(turns?):([^:]+):([^@]+)@(.+)$/.exec(url) ?? []
    return address ? { urls: `${scheme}:${address}`, username, credential } : { urls: url }
  })
  return [{ urls: `stun:${location.hostname}:${port}` }, ...configured.filter(isAccepted)]
}

function forSimplePeer({ kind, data }: LinkSignal): SimplePeer.SignalData {
  return kind === 'candidate' ? { type: kind, candidate: JSON.parse(data) } : { type: kind, sdp: data }
}

export function connect(initiator: boolean, iceServers: readonly string[], events: LinkEvents): Link {
  const peer = new Peer({
    initiator,
    channelConfig: RELIABLE_CHANNEL,
    config: { iceServers: iceServersFor(iceServers) },
  })
  peer.on('error', events.closed).on('close', events.closed)
  const connection = connectionOf(peer)
  connection.ondatachannel = () => peer.destroy()
  const lossy = connection.createDataChannel('presence', LOSSY_CHANNEL)
  lossy.binaryType = 'arraybuffer'
  lossy.onmessage = ({ data }) =>
    events.message(typeof data === 'string' ? new Uint8Array() : new Uint8Array(data))

  let hasCandidate = false
  peer.on('signal', (signal) => {
    if (signal.type === 'offer' || signal.type === 'answer')
      events.signal({ kind: signal.type, data: signal.sdp ?? '' })
    if (signal.type !== 'candidate') return
    // Firefox ends with an empty one.
    hasCandidate ||= !!signal.candidate.candidate
    events.signal({ kind: 'candidate', data: JSON.stringify(signal.candidate) })
  })
  connection.addEventListener('icegatheringstatechange', () => {
    if (connection.iceGatheringState === 'complete' && !hasCandidate) events.stranded()
  })
  connection.addEventListener('iceconnectionstatechange', () => {
    if (connection.iceConnectionState === 'connected') events.reached()
  })
  peer.on('connect', events.opened).on('data', events.message)

  // simple-peer throws on a bad signal, and on a channel that has begun to close.
  const guarded =
    <Value>(use: (value: Value) => void) =>
    (value: Value): void => {
      try {
        use(value)
      } catch {
        peer.destroy()
      }
    }
  return {
    signal: guarded((signal) => peer.signal(forSimplePeer(signal))),
    send: guarded((data) => peer.send(data)),
    sendLossy: guarded((data) => {
      if (lossy.readyState === 'open' && lossy.bufferedAmount < MAX_LOSSY_BACKLOG_BYTES)
        lossy.send(data as Uint8Array<ArrayBuffer>)
    }),
    close: () => peer.destroy(),
  }
}
