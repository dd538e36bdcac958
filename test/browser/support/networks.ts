import type { BrowserContext } from '@playwright/test'

/** Ways in which a profile's direct links can fail. Each is run in its pages before the app. */
export const OBSTACLES = {
  'no WebRTC': () => void Reflect.deleteProperty(window, 'RTCPeerConnection'),

  // As behind a firewall, everything looks hopeful and no packet ever arrives.
  'links that never connect': () => {
    RTCPeerConnection.prototype.addIceCandidate = async () => {}
    // An active TCP candidate is one that the other side never calls.
    Object.defineProperty(RTCIceCandidate.prototype, 'candidate', {
      get: () => 'candidate:1 1 tcp 1 127.0.0.1 9 typ host tcptype active',
    })
    const sdp = Object.getOwnPropertyDescriptor(RTCSessionDescription.prototype, 'sdp')!.get!
    Object.defineProperty(RTCSessionDescription.prototype, 'sdp', {
      get() {
        return sdp.call(this).replace(/^a=candidate:.*\r\n/gm, '')
      },
    })
  },
}

export type Obstacle = keyof typeof OBSTACLES

export async function obstruct(profile: BrowserContext, obstacle: Obstacle): Promise<BrowserContext> {
  await profile.addInitScript(OBSTACLES[obstacle])
  return profile
}
