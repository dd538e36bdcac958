import { passesIn } from '../../core/access/passes'
import type { Store } from '../../core/storage/store'
import { openDatabase } from './indexeddb'
import { mergeInWorker } from './merge-in-worker'
import { patiently } from './patient-open'
import { deleteDatabase } from './y-indexeddb'

/** The number is the document's format. A tab that hears an announcement reads the stored board again. */
const CHANNEL = 'meshboard:2:storage'

/** This browser profile's IndexedDB and `localStorage`. */
export const browserStore: Store = {
  open: openDatabase,
  delete: (name) => patiently(deleteDatabase(name)),
  // Where site data is blocked, even naming `localStorage` throws.
  settings: {
    getItem: (key) => localStorage.getItem(key),
    setItem: (key, value) => localStorage.setItem(key, value),
    removeItem: (key) => localStorage.removeItem(key),
    onChange(listener) {
      addEventListener('storage', listener)
      return () => removeEventListener('storage', listener)
    },
  },
  announce(rooms) {
    const channel = new BroadcastChannel(CHANNEL)
    channel.postMessage(rooms)
    channel.close()
  },
  onAnnouncement(listener) {
    const channel = new BroadcastChannel(CHANNEL)
    channel.onmessage = ({ data }: MessageEvent<string[]>) => listener(data)
    return () => channel.close()
  },
  mergeElsewhere: mergeInWorker,
}

export const browserPasses = passesIn(() => browserStore.settings)
