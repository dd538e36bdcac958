import { randomBytes } from '@noble/hashes/utils.js'
import { systemClock } from '../../../signaling/platform/clock'
import type { Ports } from '../../core/sync/ports'
import { browserPasses } from '../storage/store'
import { checkInWorker } from './check-in-worker'
import { openLink } from './link'
import { openSocket, processAt } from './socket'

export const browserPorts: Ports = {
  clock: systemClock,
  random: randomBytes,
  openSocket,
  processAt,
  checkSignatures: checkInWorker,
  passes: browserPasses,
  openLink: typeof RTCPeerConnection === 'function' ? openLink : null,
}
