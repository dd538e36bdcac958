import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import * as Y from 'yjs'
import { restoreShapes } from '../../../app/core/board/recovery'
import { recordOf } from '../../../app/core/board/document/record'
import { openVersion } from '../../../app/core/storage/versions/version-board'
import { watchForVersions } from '../../../app/core/storage/versions/version-moments'
import {
  listVersions,
  MAX_UNNAMED,
  surplusVersions,
  versionBeforeWipe,
} from '../../../app/core/storage/versions/versions'
import { eventually, measure, onEveryStore, openTab } from './tabs'

const [MINUTE, HOUR, DAY] = [60_000, 3600_000, 86_400_000]
const contentOf = (board) => board.all().map((shape) => [shape.id, recordOf(shape)])
const send = (from, to) => Y.applyUpdate(to.stored.doc, Y.encodeStateAsUpdate(from.stored.doc))

function momentsOf({ board, clock }) {
  const moments = []
  watchForVersions(board, clock.now, (shapes, reason) => moments.push([reason, shapes.length]))
  return moments
}

onEveryStore(() =>
  describe('when versions are taken', () => {
    test('a peer’s wipe leaves a version that restores everything, as a change that can be undone', async () => {
      const [mine, theirs] = [await openTab(), await openTab()]
      const ids = theirs.add(2200, { text: 'Keep me', fill: '#ff0000' })
      send(theirs, mine)
      const before = contentOf(mine.board)
      theirs.board.edit((edit) => edit.remove(ids))
      send(theirs, mine)
      const database = await mine.stored.database()
      await eventually(() => listVersions(database)).toMatchObject([{ reason: 'deletion', shapeCount: 2200 }])

      await restoreShapes(
        mine.board,
        (await openVersion(database, (await listVersions(database))[0].id, measure)).all(),
        async () => {},
      )
      send(mine, theirs)

      expect(contentOf(theirs.board)).toEqual(before)
      mine.board.history.undo()
      expect(mine.board.size).toBe(0)
    })

    test('a roll-back that reaches a device leaves it a version with the newest work, however little it changes', async () => {
      const [mine, theirs] = [await openTab(), await openTab()]
      const [first] = theirs.add(30)
      const earlier = theirs.board.all()
      send(theirs, mine)
      for (const change of [
        () => mine.add(),
        () => mine.board.edit((edit) => edit.update(first, { x: 77 })),
      ]) {
        change()
        send(mine, theirs)
        const before = contentOf(mine.board)

        await restoreShapes(theirs.board, earlier, async () => {})
        send(theirs, mine)

        for (const { stored } of [mine, theirs]) {
          await eventually(() => stored.chores.state.get().name).toBe('saved')
          const { id, reason } = stored.versionKept.get()
          expect([reason, contentOf(await openVersion(await stored.database(), id, measure))]).toEqual([
            'restore',
            before,
          ])
        }
      }
    })

    test('deleting four shapes of nine gets a version', async () => {
      const tab = await openTab()
      const moments = momentsOf(tab)
      const ids = tab.add(9)
      tab.board.edit((edit) => edit.remove(ids.slice(5)))
      expect(moments).toEqual([['deletion', 9]])
    })

    test('a rearrangement in batches gets a version first, in case it is cut short', async () => {
      const tab = await openTab()
      const moments = momentsOf(tab)
      const ids = tab.add(1001)
      tab.clock.advance(MINUTE)
      await tab.board.editInBatches(
        ids,
        (edit, batch) => batch.forEach((id) => edit.update(id, { y: 5 })),
        async () => {},
      )
      expect(moments).toEqual([['automatic', 1001]])
    })

    test('a board erased one shape at a time is kept whole, once', async () => {
      const tab = await openTab()
      const moments = momentsOf(tab)
      for (const id of tab.add(200)) {
        tab.clock.advance(500)
        tab.board.edit((edit) => edit.remove([id]))
      }
      expect(moments).toEqual([['deletion', 200]])
    })

    test('a second wipe straight after the first gets its own version', async () => {
      const tab = await openTab()
      const moments = momentsOf(tab)
      for (const count of [30, 40]) {
        const ids = tab.add(count)
        tab.board.edit((edit) => edit.remove(ids))
      }
      expect(moments).toEqual([
        ['deletion', 30],
        ['deletion', 40],
      ])
    })

    test('ordinary work gets one every five minutes, and a font’s arrival or an undone stroke none', async () => {
      const tab = await openTab()
      const moments = momentsOf(tab)
      tab.add()
      tab.board.history.undo()
      for (let minute = 0; minute < 12; minute++) {
        tab.add(1, { text: 'Words' })
        tab.clock.advance(MINUTE)
      }
      tab.clock.advance(HOUR)
      tab.board.remeasure()
      expect(moments).toEqual([
        ['automatic', 5],
        ['automatic', 10],
      ])
    })
  }),
)

describe('which are kept', () => {
  const now = 1000 * DAY
  const version = (age, fields = {}) => ({
    takenAt: now - age,
    reason: 'automatic',
    size: 1000,
    shapeCount: 1,
    ...fields,
  })

  test('a year of steady work thins to fewer with age', () => {
    let kept = []
    for (let age = 365 * DAY; age >= 0; age -= age > DAY ? HOUR : 5 * MINUTE) {
      kept.push(version(age))
      const surplus = surplusVersions(kept, now - age)
      kept = kept.filter((one) => !surplus.includes(one))
    }
    const countWithin = (from, to) =>
      kept.filter(({ takenAt }) => now - takenAt >= from && now - takenAt < to).length
    // The last day has one for each hour, and the room that is left over.
    expect([countWithin(0, HOUR), countWithin(HOUR, DAY), countWithin(DAY, 30 * DAY)]).toEqual([12, 47, 29])
    expect(countWithin(30 * DAY, Infinity)).toBe(12)
  })

  test('a clock that is a year ahead costs no version, and in a full history only one for each new one', () => {
    const beforeWipe = version(9 * HOUR, { reason: 'deletion' })
    const earlier = (count) => [
      beforeWipe,
      ...Array.from({ length: count - 1 }, (_, at) => version(at * 5 * MINUTE)),
    ]
    const surplusOf = (versions) => surplusVersions([version(-365 * DAY), ...versions], now + 365 * DAY)
    expect(surplusOf(earlier(8))).toEqual([])
    expect(surplusOf(earlier(MAX_UNNAMED.count))).toMatchObject([{ reason: 'automatic' }])
  })

  test('the cap holds, and never costs a named version or the fullest from before a wipe', () => {
    const any = fc.tuple(
      fc.integer({ min: 0, max: 20 * DAY }),
      fc.record({
        reason: fc.constantFrom('automatic', 'deletion', 'restore', 'named'),
        size: fc.integer({ min: 1, max: 4_000_000 }),
        shapeCount: fc.nat(1000),
      }),
    )
    const property = fc.property(fc.array(any, { maxLength: 300, size: 'max' }), (others) => {
      const fullest = version(25 * DAY, { reason: 'deletion', shapeCount: 5000 })
      const all = [fullest, ...others.map(([age, fields]) => version(age, fields))]
      const surplus = surplusVersions(all, now)
      const unnamed = all.filter((one) => one.reason !== 'named' && !surplus.includes(one))
      expect(surplus.filter((one) => one.reason === 'named' || one === fullest)).toEqual([])
      expect(unnamed.length).toBeLessThanOrEqual(MAX_UNNAMED.count)
      expect(unnamed.reduce((sum, { size }) => sum + size, 0)).toBeLessThanOrEqual(MAX_UNNAMED.bytes)
    })
    fc.assert(property, { seed: 5 })
  })

  test('history opens on the fullest version of a wipe done in stages', () => {
    const whole = version(9 * MINUTE, { reason: 'deletion', shapeCount: 90 })
    const versions = [version(MINUTE), version(2 * MINUTE, { reason: 'deletion', shapeCount: 40 }), whole]
    expect(versionBeforeWipe(versions, 0, now)).toBe(whole)
    expect(versionBeforeWipe(versions, 120, now)).toBeUndefined()
  })
})
