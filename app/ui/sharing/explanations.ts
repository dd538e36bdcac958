import { LIMITS } from '../../../signaling/protocol/limits'
import { t } from '../../core/language/translate'
import type { Trouble } from '../../core/sync/server/connection'
import type { Obstacle } from '../../core/sync/peers/peer'
import type { PeerStatus, Status } from '../../core/sync/status'

function explainObstacle(obstacle: Obstacle): string {
  switch (obstacle) {
    case 'policy':
      return t('This server is set to relay everything, so that people never see each other’s addresses.')
    case 'crowded':
      return t('Past {count} people, newcomers go through the server, which keeps everyone fast.', {
        count: LIMITS.meshMembers,
      })
    case 'unable-here':
      return t('This browser has direct connections (WebRTC) switched off.')
    case 'unable-there':
      return t('Their browser has direct connections (WebRTC) switched off.')
    case 'stranded':
      return t('This browser found no address to offer them, as happens on a network without a gateway.')
    case 'blocked':
      return t(
        'Your devices found no way to each other. A firewall, a VPN or guest Wi-Fi is the usual cause.',
      )
    case 'silent':
      return t('The direct connection went quiet. Their device may be asleep, or on another network now.')
  }
}

/** How changes reach a peer, and why not directly. */
export function explainPath({ path, obstacle }: PeerStatus): string {
  if (path === 'direct') return t('Changes go straight between your devices.')
  if (path === 'connecting') return t('Looking for a direct way between your devices.')
  const outcome =
    path === 'relay'
      ? t('Changes pass through the server, which cannot read them.')
      : obstacle === 'silent'
        ? t('Changes will merge when you can reach each other again.')
        : t('This server’s relay is switched off, so changes cannot pass. Try joining the same network.')
  return obstacle ? `${explainObstacle(obstacle)} ${outcome}` : outcome
}

function explainTrouble(trouble: Trouble): string {
  switch (trouble) {
    case 'version':
      return t('The server runs another version of Meshboard. Reload this page to connect.')
    case 'shutdown':
      return t('The server was shut down.')
    case 'idle':
    case 'expired':
      return t('This tab was silent for a while, so the server let it go.')
    case 'replaced':
      return t('A newer connection took the place of this one.')
    case 'too-slow':
      return t('This connection was too slow to keep up.')
    case 'over-limit':
      return t('The board is full, or a message was over the server’s limit.')
    case 'busy':
      return t('The server is full at the moment.')
    case 'locked':
    case 'guessing':
      return t('This server needs its access code, or someone else on the board who has been let in.')
    case 'invalid':
    case 'garbled':
      return t('This tab and the server could not understand each other.')
    case 'revoked':
      return t('The server closed this board without an owner’s signature.')
    case 'left':
    case 'lost':
      return t('The server cannot be reached.')
  }
}

/** How things stand with the server, and what that means for the person's work. */
export function explainState(
  { state, connection, peers, hasBoard, isPartial, isInStep }: Status,
  isOut: boolean,
): string {
  if (isOut) return t('An owner reset this board’s links without this device, so it no longer connects.')
  if (state === 'SYNCED' && (!hasBoard || isPartial))
    return t('Connected, and waiting for someone who has the whole board.')
  if (state === 'SYNCED' && !isInStep && peers.length === 0)
    return t(
      'Nobody else is here, and the server has held nothing of theirs since your last visit. They may have changes that you lack.',
    )
  if (state === 'SYNCED' && !isInStep)
    return t('Changes are shared as they happen. People who are away may have changes that you lack.')
  if (state === 'SYNCED')
    return peers.length > 0 ? t('Changes are shared as they happen.') : t('Connected. Nobody else is here.')
  if (state === 'HANDSHAKING') return t('Connected, and fetching what this device has missed.')
  if (!('trouble' in connection) || !connection.trouble) return t('Calling the server.')
  const outlook = peers.some(({ path }) => path === 'direct')
    ? t('People who are connected directly still share changes.')
    : t('You can keep working: changes merge when you are connected again.')
  return `${explainTrouble(connection.trouble)} ${outlook}`
}
