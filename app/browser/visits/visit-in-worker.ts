import { randomBytes } from '@noble/hashes/utils.js'
import { systemClock } from '../../../signaling/platform/clock'
import { WATCH_PATH } from '../../../signaling/protocol/watch'
import { passesIn } from '../../core/access/passes'
import { loadExchange } from '../../core/sharing/pictures'
import type { Settings } from '../../core/storage/store'
import { loadResetting } from '../../core/sync/membership'
import { loadRoomSync } from '../../core/sync/session'
import { Visits } from '../../core/visits/visits'
import { processAt, socketTo } from '../network/socket'
import { browserStore } from '../storage/store'
import { BEAT_MILLISECONDS } from './election'
import type { FromWorker, ToWorker } from './messages'
import { tellNews } from './news'

const tell = (message: FromWorker): void => postMessage(message)

let copied = new Map<string, string>()

const settings: Settings = {
  getItem: (key) => copied.get(key) ?? null,
  setItem(key, value) {
    copied.set(key, value)
    tell({ type: 'setting', key, value })
  },
  removeItem(key) {
    copied.delete(key)
    tell({ type: 'setting', key, value: null })
  },
  // A visit is over before another tab's change could matter.
  onChange: () => () => {},
}

/** Only Chromium-based browsers say what kind of connection they have. */
function isMetered(): boolean {
  const { connection } = navigator as { connection?: { saveData?: boolean; type?: string } }
  return !!connection?.saveData || connection?.type === 'cellular'
}

function visitsAt(base: string): Visits {
  const at = (path: string): string => new URL(path, base).href
  return new Visits({
    base,
    store: { ...browserStore, settings, mergeElsewhere: undefined },
    network: {
      openSocket: (room, events) => socketTo(at(`rooms/${room}`), events),
      processAt: (path) => processAt(at(path)),
      passes: passesIn(() => settings),
      openLink: null,
    },
    openWatch: (events) => socketTo(at(WATCH_PATH), events),
    // Nothing is drawn here, and no size that follows from text is ever stored.
    measure: ({ length }) => length / 2,
    clock: systemClock,
    random: randomBytes,
    date: Date.now,
    isMetered,
    onVisited({ record: { id, title }, hadNews, hasLeftBehind }) {
      if (hadNews || hasLeftBehind) tellNews({ id, title, hasLeftBehind })
    },
    onError: console.warn,
  })
}

export async function visitInWorker(): Promise<void> {
  await Promise.all([loadRoomSync(), loadExchange(), loadResetting()])
  let visits: Visits | undefined
  onmessage = ({ data }: MessageEvent<ToWorker>) => {
    if (data.settings) copied = new Map(Object.entries(data.settings))
    visits ??= visitsAt(data.base)
    visits.setOpen(data.open)
  }
  // A hidden tab's timers are slowed to one a minute, but its worker's are not.
  setInterval(tell, BEAT_MILLISECONDS, { type: 'beat' })
  tell({ type: 'beat' })
}
