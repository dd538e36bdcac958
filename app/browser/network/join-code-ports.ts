import { browserPorts } from './ports'
import { socketTo } from './socket'
import type { JoinCodePorts } from '../../core/sync/join-code/line'

export const browserJoinCodePorts: JoinCodePorts = {
  ...browserPorts,
  openCodeSocket: (code, events) => socketTo(`doors/${code}`, events),
}
