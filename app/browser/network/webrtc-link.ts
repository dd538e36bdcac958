import type { Link, LinkEvents, LinkSignal } from '../../core/sync/ports'

// Both are agreed on beforehand, so a peer that announces a channel of its own is hung up on.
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

/** A connection with two data channels, set up by one offer and one answer. */
export function connect(isInitiator: boolean, iceServers: readonly string[], events: LinkEvents): Link {
  const connection = new RTCPeerConnection({ iceServers: iceServersFor(iceServers) })
  let [hasCandidate, isClosed] = [false, false]

  function close(): void {
    if (isClosed) return
    isClosed = true
    connection.close()
    queueMicrotask(events.closed)
  }

  function channel(label: string, options: RTCDataChannelInit): RTCDataChannel {
    const made = connection.createDataChannel(label, options)
    made.binaryType = 'arraybuffer'
    made.onmessage = ({ data }) =>
      events.message(typeof data === 'string' ? new Uint8Array() : new Uint8Array(data))
    return made
  }

  async function describe(kind: 'offer' | 'answer'): Promise<void> {
    await connection.setLocalDescription()
    events.signal({ kind, data: connection.localDescription?.sdp ?? '' })
  }

  async function take({ kind, data }: LinkSignal): Promise<void> {
    // An address that this browser cannot use does not spoil the others.
    if (kind === 'candidate') return connection.addIceCandidate(JSON.parse(data)).catch(() => {})
    await connection.setRemoteDescription({ type: kind, sdp: data })
    if (kind === 'offer') await describe('answer')
  }

  function send(by: RTCDataChannel, data: Uint8Array): void {
    try {
      by.send(data as Uint8Array<ArrayBuffer>)
    } catch {
      // The channel has begun to close, or its buffer is full.
      close()
    }
  }

  const [reliable, lossy] = [channel('board', RELIABLE_CHANNEL), channel('presence', LOSSY_CHANNEL)]
  reliable.onopen = events.opened
  reliable.onclose = reliable.onerror = connection.ondatachannel = close
  connection.onicecandidate = (event) => {
    if (!event.candidate) return
    const { candidate, sdpMid, sdpMLineIndex } = event.candidate
    // Firefox ends with an empty one.
    hasCandidate ||= !!candidate
    events.signal({ kind: 'candidate', data: JSON.stringify({ candidate, sdpMid, sdpMLineIndex }) })
  }
  connection.onicegatheringstatechange = () =>
    connection.iceGatheringState === 'complete' && !hasCandidate && events.stranded()
  connection.oniceconnectionstatechange = () =>
    connection.iceConnectionState === 'connected' && events.reached()
  connection.onconnectionstatechange = () => connection.connectionState === 'failed' && close()
  if (isInitiator) describe('offer').catch(close)

  return {
    signal: (signal) => void take(signal).catch(close),
    send: (data) => send(reliable, data),
    sendLossy(data) {
      if (lossy.readyState === 'open' && lossy.bufferedAmount < MAX_LOSSY_BACKLOG_BYTES) send(lossy, data)
    },
    close,
  }
}
