import 'fake-indexeddb/auto'
import { randomBytes } from '@noble/hashes/utils.js'
import { IDBFactory } from 'fake-indexeddb'
import { afterEach, beforeEach, expect, vi } from 'vitest'
import { accessFrom, newBoardAccess } from '../../../app/core/access/keys'
import { readFragment } from '../../../app/core/access/link'
import { Board } from '../../../app/core/board/board'
import { StoredBoard } from '../../../app/core/storage/stored-board'

export const measure = (text) => text.length / 2
export const newAccess = () => newBoardAccess(randomBytes)
export const accessOf = (fragment) => accessFrom(readFragment(fragment))

/** A clock that moves only when told to. */
function manualClock() {
  let time = 0
  const timers = new Set()
  return {
    now: () => time,
    after(milliseconds, run) {
      const timer = { at: time + milliseconds, run }
      timers.add(timer)
      return () => timers.delete(timer)
    },
    advance(milliseconds) {
      time += milliseconds
      for (const timer of [...timers]) if (timer.at <= time && timers.delete(timer)) timer.run()
    },
  }
}

const openTabs = []

/** Closes every tab, and carries on in a browser that has stored nothing. */
export async function switchBrowser() {
  for (const { stored } of openTabs.splice(0)) await stored.close()
  globalThis.indexedDB = new IDBFactory()
}

beforeEach(switchBrowser)
afterEach(async () => {
  await switchBrowser()
  vi.restoreAllMocks()
})

export const eventually = (read) => expect.poll(read, { interval: 5, timeout: 20_000 })

export async function openTab(access = newAccess()) {
  const clock = manualClock()
  const stored = await StoredBoard.open(access, false, clock)
  const board = new Board(stored.doc, { measure, readOnly: !stored.access.get().editor })
  stored.track(board)
  const tab = {
    access,
    stored,
    board,
    clock,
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
    rows: async () => (await stored.database()).count('updates'),
  }
  openTabs.push(tab)
  await eventually(() => stored.saveState.get().name).not.toBe('saving')
  return tab
}
