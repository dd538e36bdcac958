import type { Settings } from '../store'

// A device remembers that it was left out of a reset. The server forgets that, and the old room would open again.
const keyOf = (room: string): string => `meshboard.out.${room}`

export function wasLeftOut(settings: Settings, room: string): boolean {
  try {
    return settings.getItem(keyOf(room)) === 'true'
  } catch {
    return false
  }
}

export function noteLeftOut(settings: Settings, room: string): void {
  try {
    settings.setItem(keyOf(room), 'true')
  } catch {
    // Where storage is full or blocked, only this tab knows.
  }
}
