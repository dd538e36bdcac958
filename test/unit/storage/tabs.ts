import 'fake-indexeddb/auto'
import { randomBytes } from '@noble/hashes/utils.js'
import { IDBFactory } from 'fake-indexeddb'
import { atom } from 'nanostores'
import { afterEach, beforeEach, describe, expect, vi } from 'vitest'
import { browserStore } from '../../../app/browser/storage/store'
import { linkTo } from '../../../app/core/access/address'
import { accessFrom, newBoardAccess } from '../../../app/core/access/keys'
import { readFragment } from '../../../app/core/access/link'
import { openBoard } from '../../../app/core/open-board'
import { memoryStore } from '../../../app/core/storage/memory-store'
import { FakeClock } from '../../simulation/clock'

export const measure = (text) => text.length / 2
export const newAccess = () => newBoardAccess(randomBytes)
export const accessOf = (fragment) => accessFrom(readFragment(fragment))

/** The browser's store on an empty IndexedDB and `localStorage`. */
export function emptyBrowserStore() {
  const { settings } = memoryStore()
  const events = new EventTarget()
  vi.stubGlobal('indexedDB', new IDBFactory())
  vi.stubGlobal('localStorage', settings)
  vi.stubGlobal('addEventListener', events.addEventListener.bind(events))
  vi.stubGlobal('removeEventListener', events.removeEventListener.bind(events))
  return browserStore
}

/** While one is set, it is the name of the error with which the store refuses to open a database, or to add a row. */
export const faults = { open: '', write: '' }

function breakable(sound) {
  const unless =
    (fault, act) =>
    async (...given) => {
      if (faults[fault]) throw new DOMException('', faults[fault])
      return act(...given)
    }
  const open = async (...given) => {
    const database = await sound.open(...given)
    const write = (tables, change) =>
      database.write(tables, (rows) =>
        change({ ...rows, add: unless('write', rows.add), put: unless('write', rows.put) }),
      )
    return { ...database, write }
  }
  return { ...sound, open: unless('open', open) }
}

/** The store of the device that a test is on. */
export let store
let emptyStore
const openTabs = []

/** Closes every tab, and carries on at a device that has stored nothing. */
export async function switchDevice() {
  for (const tab of openTabs.splice(0)) await tab.close()
  Object.assign(faults, { open: '', write: '' })
  store = breakable(emptyStore())
}

export function useStore(empty) {
  beforeEach(() => {
    emptyStore = empty
    return switchDevice()
  })
  afterEach(switchDevice)
}

/** Runs the tests once for each kind of store. */
export const onEveryStore = (tests) =>
  describe.each([
    ['in IndexedDB', emptyBrowserStore],
    ['in memory', memoryStore],
  ])('%s', (_, empty) => {
    useStore(empty)
    tests()
  })

/** A network on which nothing answers. */
const network = { openSocket: () => ({ send() {}, close() {} }), openLink: null }

export const eventually = (read) => expect.poll(read, { interval: 5, timeout: 20_000 })

export async function openTab(access = newAccess()) {
  const clock = new FakeClock()
  const profile = atom({ name: 'Ana', color: 'blue' })
  const { stored, board, close } = await openBoard(linkTo(access.own, 'http://board.test/'), {
    store,
    network,
    measure,
    clock,
    profile,
    onError: expect.unreachable,
  })
  const tab = {
    access,
    stored,
    board,
    clock,
    close,
    add: (count = 1, fields = {}) =>
      board.edit((edit) =>
        edit.add(
          Array.from({ length: count }, (_, x) => ({ type: 'rectangle', x, width: 9, height: 9, ...fields })),
        ),
      ),
    addPicture: async (hash) => {
      await stored.blobs.put(hash, new Blob([hash], { type: 'image/png' }))
      return tab.add(1, { type: 'image', image: { blob: hash, width: 9, height: 9 } })
    },
    saved: () => eventually(() => stored.saveState.get()).toEqual({ name: 'saved' }),
    rows: async () => (await (await stored.database()).keys('updates')).length,
  }
  openTabs.push(tab)
  await eventually(() => stored.saveState.get().name).not.toBe('saving')
  return tab
}
