import type { Store } from '../../core/storage/store'
import { browserStore } from './store'

const own = (name: string): string => `screen.${name}`
const { settings } = browserStore

/**
 * Where `/screen` keeps its boards, apart from the browser's others. So it can delete all that it no longer shows,
 * and never opens a board with a stronger key that a person has left in the same browser.
 */
export const screenStore: Store = {
  ...browserStore,
  open: (layout, onClosed) => browserStore.open({ ...layout, name: own(layout.name) }, onClosed),
  delete: (name) => browserStore.delete(own(name)),
  settings: {
    ...settings,
    getItem: (key) => settings.getItem(own(key)),
    setItem: (key, value) => settings.setItem(own(key), value),
    removeItem: (key) => settings.removeItem(own(key)),
  },
}
