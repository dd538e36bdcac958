import type { Credentials } from '../../../signaling/protocol/client-messages'

/** What a device can show to a server that has an access code. */
export interface Passes {
  credentialsFor(room: string): Credentials
  keepPass(room: string, pass: string): void
  /** Null forgets it. */
  keepCode(code: string | null): void
}

/** Small texts by name, as in a browser's `localStorage`. */
export interface TextStore {
  getItem(key: string): string | null
  setItem(key: string, value: string): void
  removeItem(key: string): void
}

/** The store is asked each time, so that a code typed in one tab serves them all. */
export function passesIn(store: () => TextStore): Passes {
  /** Where storage is full or blocked, they last as long as the tab. */
  const unsaved = new Map<string, string | null>()

  function read(name: string): string | undefined {
    try {
      return (unsaved.has(name) ? unsaved.get(name) : store().getItem(`meshboard.${name}`)) ?? undefined
    } catch {
      return undefined
    }
  }

  function write(name: string, value: string | null): void {
    try {
      if (value === null) store().removeItem(`meshboard.${name}`)
      else store().setItem(`meshboard.${name}`, value)
      unsaved.delete(name)
    } catch {
      unsaved.set(name, value)
    }
  }

  return {
    credentialsFor: (room) => ({ code: read('code'), pass: read(`pass.${room}`) }),
    keepPass: (room, pass) => write(`pass.${room}`, pass),
    keepCode: (code) => write('code', code),
  }
}
