import { facilitationOf } from '../../workshop/facilitation'
import { RoomState } from '../../workshop/room-state'
import type { Presenting } from '../../workshop/presenting/presenting'
import type { WorkshopHost } from '../chrome/workshop-host'
import { startFacilitation } from '../facilitation/start'
import { startPresenting } from '../presenting/start'
import { startActivities } from './start-activities'

/** A board whose visitors come and go takes no part in votes or private writing. */
export function startWorkshop(host: WorkshopHost, { takesPart = true } = {}): Presenting {
  const roomState = new RoomState(host.sharing, Date.now, facilitationOf(host.editor.board))
  host.editor.board.privateNotes.takesPart = takesPart
  // First, so that a slide's mask covers the pins too.
  const activities = takesPart ? startActivities(host, roomState) : undefined
  const presenting = startPresenting(host, roomState, activities)
  if (takesPart) startFacilitation(host, presenting)
  return presenting
}
