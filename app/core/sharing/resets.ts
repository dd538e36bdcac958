import type { Cancel } from '../../../signaling/platform/clock'
import { successionOf } from '../access/succession'
import type { Board } from '../board/board'
import { noteLeftOut, wasLeftOut } from '../storage/library/left-out'
import type { StoredBoard } from '../storage/stored-board'
import type { Membership } from '../sync/membership'

/** A reset of links is heard of from the server, or through the store from another tab. Each tells the other. */
export function followResets(membership: Membership, stored: StoredBoard, board: Board): Cancel[] {
  const { settings } = stored.store
  const stayOut = (): void => {
    const { access, isOut } = membership.seat.get()
    if (!isOut && (stored.isSuperseded.get() || wasLeftOut(settings, access.room))) membership.stepOut()
  }
  const remind = (): void => membership.remind()
  successionOf(stored.doc).observe(remind)
  return [
    () => successionOf(stored.doc).unobserve(remind),
    settings.onChange(stayOut),
    stored.isSuperseded.subscribe(stayOut),
    membership.seat.subscribe(({ access, isOut }) => {
      board.restrict('removed', isOut)
      if (isOut) noteLeftOut(settings, access.room)
      else stored.moveTo(access)
    }),
    stored.access.listen((next) => {
      const { room, role } = membership.seat.get().access
      if (next.room !== room || next.role !== role) membership.moveTo(next)
    }),
    stored.record.listen(({ reset }, before) => reset !== before?.reset && membership.takeUpReset()),
  ]
}
