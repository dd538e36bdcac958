import type { Cancel } from '../../../signaling/platform/clock'
import type { Settings } from '../storage/store'
import type { StoredBoard } from '../storage/stored-board'
import type { Membership } from '../sync/membership'

// A device remembers that it was left out of a reset. The server forgets that, and the old room would open again.
const keyOf = (room: string): string => `meshboard.out.${room}`

function wasLeftOut(settings: Settings, room: string): boolean {
  try {
    return settings.getItem(keyOf(room)) === 'true'
  } catch {
    return false
  }
}

function noteLeftOut(settings: Settings, room: string): void {
  try {
    settings.setItem(keyOf(room), 'true')
  } catch {
    // Where storage is full or blocked, only this tab knows.
  }
}

/** A reset of links is heard of from the server, or through the store from another tab. Each tells the other. */
export function followResets(membership: Membership, stored: StoredBoard): Cancel[] {
  const { settings } = stored.store
  const stayOut = (): void => {
    const { access, isOut } = membership.seat.get()
    if (!isOut && wasLeftOut(settings, access.room)) membership.stepOut()
  }
  stayOut()
  return [
    settings.onChange(stayOut),
    membership.seat.listen(({ access, isOut }) => {
      if (isOut) noteLeftOut(settings, access.room)
      else stored.moveTo(access)
    }),
    stored.access.listen((next) => {
      const { room, role } = membership.seat.get().access
      if (next.room !== room || next.role !== role) membership.moveTo(next)
    }),
  ]
}
