import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { recordOf } from '../../../app/core/board/document/record'
import { encloses } from '../../../app/core/board/geometry/bounds'
import { Idle } from '../../../app/kiosk/idle'
import { resetMilliseconds } from '../../../app/kiosk/settings'
import { Visit } from '../../../app/kiosk/visit'
import { resetWhenIdle } from '../../../app/kiosk/walk-up'
import { keepInView } from '../../../app/kiosk/wall'
import { syncedEditors } from '../editor/test-editor'
import { room } from './room'

function memoryStore() {
  const found = new Map()
  return {
    found,
    write: (entries) => entries.forEach(([id, fields]) => found.set(id, fields)),
    clear: () => found.clear(),
  }
}

function walkUp({ editor, board, clock }, store = memoryStore()) {
  const idle = new Idle(clock)
  return { idle, countdown: resetWhenIdle(editor, new Visit(board, store), idle, 60_000, () => {}) }
}

const recordsOf = ({ shapes }) => shapes.map((shape) => [shape.id, recordOf(shape)])

test('a reset takes back all that visitors did, and none of what the team did meanwhile', () => {
  const [team, kiosk] = syncedEditors(2)
  const [moved, deleted] = [team.note([100, 100], 'ours'), team.note([400, 100], 'also ours')]
  team.draw('A', [
    [100, 100],
    [400, 100],
  ])
  const before = recordsOf(team)
  walkUp(kiosk)
  kiosk.move(moved, [0, 250]).style({ fill: 'red' })
  kiosk.select(deleted).press('Delete')
  kiosk.note([700, 300], 'a visitor’s name')
  kiosk.press('P').trace([
    [0, 0],
    [40, 40],
  ])
  team.select(moved).style({ font: 'serif' })

  kiosk.clock.advance(60_000)

  expect(team.shapes.map(({ id }) => id)).toEqual(before.map(([id]) => id))
  expect(team.shape(moved)).toMatchObject({ x: 0, y: 0, fill: 'yellow', font: 'serif' })
  expect(team.shape(deleted).text).toBe('also ours')
  expect(team.last.end.shape).toBe(deleted)
  expect([kiosk.board.history.canUndo, kiosk.board.history.canRedo]).toEqual([false, false])
  expect([kiosk.editor.tool.get(), kiosk.editor.styles.forNew('note').fill]).toEqual(['pen', 'yellow'])
})

test('a shape that a visitor deleted and brought back is the team’s again', () => {
  const [team, kiosk] = syncedEditors(2)
  const [restyled, removed] = [team.note([100, 100], 'ours'), team.note([400, 100], 'also ours')]
  walkUp(kiosk)
  kiosk.move(restyled, [0, 250])
  for (const id of [restyled, removed]) kiosk.select(id).press('Delete').press('Mod+Z')
  team.select(restyled).style({ fill: 'green' })
  team.select(removed).press('Delete')

  kiosk.clock.advance(60_000)

  expect(team.shapes).toMatchObject([{ id: restyled, y: 0, fill: 'green' }])
})

test('a reset leaves nothing that a visitor wrote in the kiosk’s document', () => {
  const [kiosk] = syncedEditors(1)
  walkUp(kiosk)
  kiosk.select(kiosk.note([100, 100], 'a secret that was erased')).press('Delete')
  kiosk.note([400, 100], 'a secret that was left')

  kiosk.clock.advance(60_000)

  expect(Buffer.from(Y.encodeStateAsUpdate(kiosk.board.doc)).toString()).not.toMatch(/secret|note/)
})

test('a countdown comes first, a touch stops it, and an unused board shows none', () => {
  const [kiosk] = syncedEditors(1)
  const { idle, countdown } = walkUp(kiosk)
  kiosk.clock.advance(50_000)
  expect(countdown.get()).toBeNull()
  kiosk.box(0, 0)
  kiosk.clock.advance(50_000)
  expect(countdown.get()).toBe(15_000)
  idle.touch()
  kiosk.clock.advance(40_000)
  expect([countdown.get(), kiosk.shapes.length]).toEqual([null, 1])
})

test('a visit that a power cut interrupted is still taken back', () => {
  const [before, after] = syncedEditors(2)
  const store = memoryStore()
  walkUp(before, store)
  before.box(0, 0)
  walkUp(after, store)
  after.clock.advance(60_000)
  expect([after.shapes, store.found.size]).toEqual([[], 0])
})

test('a reset time that cannot be read stops the kiosk from opening', () => {
  const read = (query) => resetMilliseconds(new URLSearchParams(query))
  expect(['', 'reset=5', 'reset=0,5'].map(read)).toEqual([null, 300_000, 30_000])
  for (const query of ['reset', 'reset=0', 'reset=5min', 'reset=1e9'])
    expect(() => read(query)).toThrow('minutes')
})

test('a wall display shows the content, then the presenter, and comes back after someone looks around', () => {
  const { people, pass } = room('editor', 'viewer')
  const [host, wall] = people
  const idle = new Idle(wall.clock)
  const showsAll = () => encloses(wall.editor.view.bounds(), wall.board.bounds())
  keepInView(wall.editor, wall.following, idle)
  host.box(0, 0, 400, 300, { type: 'frame' })
  host.box(9000, 9000)
  pass()
  expect(showsAll()).toBe(true)

  host.slides.start()
  pass()
  expect(wall.editor.view.zoom).toBeGreaterThan(1)
  host.slides.stop()
  pass()
  expect(showsAll()).toBe(true)

  wall.editor.view.panBy({ x: 5000, y: 0 })
  host.box(100, 100)
  pass()
  expect(showsAll()).toBe(false)
  pass(30_000)
  expect(showsAll()).toBe(true)
})
