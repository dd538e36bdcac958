import { browserPorts } from '../browser/ports'
import { socketTo } from '../browser/socket'
import type { DoorPorts } from './line'

export const browserDoorPorts: DoorPorts = {
  ...browserPorts,
  openDoor: (code, events) => socketTo(`doors/${code}`, events),
}
