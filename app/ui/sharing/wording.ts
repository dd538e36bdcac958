import type { Role } from '../../../signaling/protocol/proof'
import { t } from '../../core/language/translate'
import type { Path } from '../../core/sync/peers/peer'
import type { PeerStatus, Status } from '../../core/sync/status'
import { isAlone } from './situation'

export const nameOf = ({ profile }: Pick<PeerStatus, 'profile'>): string =>
  profile?.name.trim() || t('Someone')

export const roleName = (role: Role): string =>
  ({ owner: t('Owner'), editor: t('Can edit'), viewer: t('Can view') })[role]

export const pathName = (path: Path): string =>
  ({
    direct: t('Direct'),
    relay: t('Relayed'),
    connecting: t('Connecting…'),
    unreachable: t('Unreachable'),
  })[path]

export function stateName(status: Status, isOut: boolean): string {
  const { state, peers, hasBoard, isPartial } = status
  if (isOut) return t('Not shared')
  if (isAlone(status)) return t('Only you')
  const hasDirectPeers = peers.some(({ path }) => path === 'direct')
  return {
    DISCONNECTED: hasDirectPeers ? t('Direct only') : t('Offline'),
    CONNECTING: t('Connecting…'),
    HANDSHAKING: t('Syncing…'),
    SYNCED: hasBoard && !isPartial ? t('Live') : t('Waiting…'),
  }[state]
}
