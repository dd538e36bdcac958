import { browserPorts } from './ports'
import { socketTo } from './socket'
import type { DoorPorts } from '../../core/sync/join-code/line'

export const browserDoorPorts: DoorPorts = {
  ...browserPorts,
  openDoor: (code, events) => socketTo(`doors/${code}`, events),
}
