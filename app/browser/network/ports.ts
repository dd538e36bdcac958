import { randomBytes } from '@noble/hashes/utils.js'
import { systemClock } from '../../../signaling/platform/clock'
import type { Ports } from '../../core/sync/ports'
import { browserPasses } from '../storage/store'
import { openLink } from './link'
import { openSocket, processAt } from './socket'

export const browserPorts: Ports = {
  clock: systemClock,
  random: randomBytes,
  openSocket,
  processAt,
  passes: browserPasses,
  openLink: typeof RTCPeerConnection === 'function' ? openLink : null,
}
