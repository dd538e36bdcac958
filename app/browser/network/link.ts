import type { Link, LinkEvents } from '../../core/sync/ports'

/** A link that holds its signals until the code for WebRTC has loaded. */
export function openLink(isInitiator: boolean, iceServers: readonly string[], events: LinkEvents): Link {
  let link: Link | undefined
  const ready = import('./webrtc-link')
    .then(({ connect }) => {
      events.started()
      return (link = connect(isInitiator, iceServers, events))
    })
    .catch(events.closed)
  return {
    signal: (signal) => void ready.then(() => link?.signal(signal)),
    send: (data) => link?.send(data),
    sendLossy: (data) => link?.sendLossy(data),
    close: () => void ready.then(() => link?.close()),
  }
}
