import { atom } from 'nanostores'
import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { recordOf } from '../../../app/core/board/document/record'
import { encloses } from '../../../app/core/board/geometry/bounds'
import { Idle } from '../../../app/kiosk/idle'
import { deedsFrom } from '../../../app/kiosk/older-visit'
import { resetMilliseconds, tourOf } from '../../../app/kiosk/settings'
import { Visit } from '../../../app/kiosk/visit'
import { fitWhileWaiting, resetWhenIdle } from '../../../app/kiosk/walk-up'
import { keepInView } from '../../../app/kiosk/wall'
import { addComment } from '../../../app/workshop/comments/comments'
import { syncedEditors } from '../editor/test-editor'
import { room } from './room'

function walkUp({ editor, board, clock, doc }, device = `device${doc.clientID}`) {
  const [idle, visit] = [new Idle(clock), new Visit(board, device)]
  return { idle, visit, ...resetWhenIdle(editor, visit, idle, 60_000, () => {}) }
}

/** Opens a shape's text, selects from one offset to another, and types. */
function retype(person, id, [from, to], text) {
  person.select(id).press('Enter').selectText(from, to).paste(text).press('Escape')
}

/** Lets kiosks write down what was done, as they do long before anyone can do more. */
const moment = () => Promise.resolve()

const recordsOf = ({ shapes }) => shapes.map((shape) => [shape.id, recordOf(shape)])

test('a walk-up board shows what the team adds while it waits, and holds still for a visitor', () => {
  const [team, kiosk] = syncedEditors(2)
  const [{ view }, isWaiting] = [kiosk.editor, atom(true)]
  fitWhileWaiting(kiosk.editor, isWaiting)
  const addAt = (x) =>
    team.board.edit((edit) => edit.add([{ type: 'note', x, y: 0, width: 200, height: 200 }]))

  addAt(5000)
  const shown = view.bounds()
  isWaiting.set(false)
  addAt(-5000)

  expect([shown.minX < 5000, shown.maxX > 5200]).toEqual([true, true])
  expect(view.bounds()).toEqual(shown)
})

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

test('a visit that a power cut interrupted is still taken back', async () => {
  const [before, after] = syncedEditors(2)
  walkUp(before, 'lobby')
  before.box(0, 0)
  await moment()
  walkUp(after, 'lobby')
  after.clock.advance(60_000)
  expect([after.shapes, after.doc.getMap('visits').size]).toEqual([[], 0])
})

test('a visit that the first release wrote down is taken back after an upgrade', () => {
  const [kiosk] = syncedEditors(1)
  const [made, changed] = [kiosk.box(0, 0), kiosk.box(500, 0, 100, 60, { text: 'rude' })]
  const entries = [
    [made, null],
    [changed, { x: 200, text: 'ours' }],
    ['deleted', { type: 'note', width: 200, height: 200, order: 'b00', text: 'also ours' }],
  ]
  walkUp(kiosk).visit.note(deedsFrom(kiosk.board, entries))
  kiosk.clock.advance(60_000)
  expect(kiosk.shapes).toMatchObject([{ x: 200, text: 'ours' }, { text: 'also ours' }])
})

test('a reset keeps the colour, place and comment that the owner gave a note after a visitor had touched it', () => {
  const [owner, kiosk] = syncedEditors(2)
  const id = owner.note([100, 100], 'ours')
  walkUp(kiosk)
  kiosk.move(id, [0, 250]).style({ fill: 'red', font: 'mono' })
  kiosk.press('Delete', 'Mod+Z')
  owner.move(id, [300, 0]).style({ fill: 'green' })
  addComment(owner.board, id, 'Owner', 'keep this')

  kiosk.clock.advance(60_000)

  expect(owner.shape(id)).toMatchObject({
    x: 300,
    y: 250,
    fill: 'green',
    font: 'sans',
    comments: [{ text: 'keep this' }],
  })
})

test.each([
  ['does nothing', null, 'Open on Monday'],
  ['adds words', [[13, 13], ' and Friday'], 'Open on Monday and Friday'],
  ['changes their own words', [[0, 4], 'Closed'], 'Closed on Monday'],
  ['writes it anew', [[0, 13], 'Closed'], 'Closed'],
  ['corrects the visitor’s word', [[10, 10], 'e'], 'Open on neever'],
])(
  'a reset takes a visitor’s words out of a note, and none of the owner’s, when the owner %s',
  (_, change, expected) => {
    const [owner, kiosk] = syncedEditors(2)
    const id = owner.note([100, 100], 'Open on Monday')
    walkUp(kiosk)
    retype(kiosk, id, [8, 14], 'never')
    if (change) retype(owner, id, ...change)
    kiosk.clock.advance(60_000)
    expect(owner.shape(id).text).toBe(expected)
  },
)

test('the owner’s words between two of a visitor’s changes outlast the reset', async () => {
  const [owner, kiosk] = syncedEditors(2)
  const id = owner.note([100, 100], 'ours')
  walkUp(kiosk)
  retype(kiosk, id, [0, 0], 'not ')
  await moment()
  retype(owner, id, [8, 8], ', all')
  retype(kiosk, id, [0, 13], 'mine')
  kiosk.select(id).press('Delete')
  kiosk.clock.advance(60_000)
  expect(owner.shape(id).text).toBe('ours, all')
})

test('a visitor’s note that the owner has written in or commented on stays, and their others go', () => {
  const [owner, kiosk] = syncedEditors(2)
  walkUp(kiosk)
  const [written, commented] = [100, 400, 700].map((x) => kiosk.note([x, 100], 'Idea'))
  retype(owner, written, [4, 4], ': yes')
  addComment(owner.board, commented, 'Owner', 'good')
  kiosk.clock.advance(60_000)
  expect(owner.shapes).toMatchObject([{ text: 'Idea: yes' }, { id: commented, comments: [{ text: 'good' }] }])
})

test.each([
  ['first', [1, 2]],
  ['second', [2, 1]],
])('two kiosks on one link leave nothing of either’s visitor, when the %s resets first', async (_, order) => {
  const people = syncedEditors(3)
  const [owner, lobby, hall] = people
  const ours = owner.note([100, 400], 'ours')
  const before = recordsOf(owner)
  for (const kiosk of [lobby, hall]) walkUp(kiosk)
  const [deleted, moved] = [100, 400].map((x) => lobby.note([x, 100], 'a visitor’s'))
  retype(lobby.select(ours).style({ fill: 'red' }), ours, [4, 4], ' no more')
  await moment()
  hall.select(deleted).press('Delete').move(moved, [300, 0])
  retype(hall.select(ours).style({ fill: 'blue' }), ours, [0, 12], 'mine')
  await moment()

  for (const index of order) people[index].clock.advance(60_000)

  expect([recordsOf(owner), owner.doc.getMap('visits').size]).toEqual([before, 0])
})

test('one kiosk’s reset leaves the visit at another alone, and happens during a pause too', async () => {
  const [lobby, hall] = syncedEditors(2)
  for (const kiosk of [lobby, hall]) walkUp(kiosk, 'one computer')
  const [, theirs] = [lobby.box(0, 0), hall.box(300, 0)]
  await moment()
  lobby.board.restrict('paused', true)
  lobby.clock.advance(60_000)
  expect(hall.shapes).toMatchObject([{ id: theirs }])
})

test('a reset brings back what a visitor deleted, even if the document no longer holds it', () => {
  const [owner, kiosk] = syncedEditors(2)
  owner.board.edit((edit) =>
    edit.add(Array.from({ length: 3 }, (_, x) => ({ type: 'rectangle', x, width: 9, height: 9 }))),
  )
  const before = recordsOf(owner)
  walkUp(kiosk)
  kiosk.press('Mod+A', 'Delete')
  owner.board.edit((edit) => edit.eraseDeleted())
  kiosk.clock.advance(60_000)
  expect(recordsOf(owner)).toEqual(before)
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

test('a wall stays on its frame, or loops through the frames and then asks for the next board', () => {
  const { people, pass } = room('editor', 'viewer', 'viewer')
  const [host, still, looping] = people
  host.box(0, 0, 400, 300, { type: 'frame' })
  host.box(9000, 0, 400, 300, { type: 'frame' })
  pass()
  const frames = host.board.frames().toSorted((a, b) => a.x - b.x)
  const shownBy = ({ editor }) => frames.map((frame) => encloses(editor.view.bounds(), frame))
  let laps = 0
  const screen = { nextBoard: (stay) => (laps++, stay()) }
  for (const [wall, query] of [
    [still, `frame=${frames[1].id}`],
    [looping, 'loop=20'],
  ])
    // prettier-ignore
    keepInView(wall.editor, wall.following, new Idle(wall.clock), tourOf({ settings: new URLSearchParams(query), screen }))
  pass(5000)
  expect(shownBy(looping)).toEqual([true, false])
  pass(20_000)
  expect([shownBy(looping), laps]).toEqual([[false, true], 0])
  pass(20_000)
  expect([shownBy(looping), laps]).toEqual([[true, false], 1])
  expect(shownBy(still)).toEqual([false, true])

  host.slides.start()
  pass(45_000)
  expect([shownBy(looping), shownBy(still), laps]).toEqual([[true, false], [true, false], 1])
  for (const query of ['loop', 'loop=0', 'loop=soon'])
    expect(() => tourOf({ settings: new URLSearchParams(query) })).toThrow('seconds')
})
