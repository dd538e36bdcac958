import { atom } from 'nanostores'
import { beforeAll, expect, test } from 'vitest'
import { guestRules } from '../../../app/core/board/board'
import { encloses } from '../../../app/core/board/geometry/bounds'
import { breakoutsOf } from '../../../app/workshop/breakouts/breakouts'
import { OwnGroup } from '../../../app/workshop/breakouts/own-group'
import { facilitationOf } from '../../../app/workshop/facilitation'
import { frameForQuickNote } from '../../../app/workshop/notes/first-frame'
import { room } from './room'

beforeAll(() => guestRules.fetch())

function split() {
  const { people, pass } = room('owner', 'viewer', 'editor', 'editor', 'editor', 'editor')
  const [owner, viewer, late, ...guests] = people
  const frames = owner.board.edit((edit) =>
    edit.add([2000, 4000].map((x) => ({ type: 'frame', x, y: 0, width: 600, height: 600 }))),
  )
  facilitationOf(owner.board).start()
  const breakouts = breakoutsOf(owner.board)
  breakouts.start(frames, [viewer, ...guests])
  const sizes = () =>
    frames.map((frame) => [...breakouts.current.get().groups.values()].filter((one) => one === frame).length)
  const enter = (person, isCaughtUp = atom(true)) =>
    new OwnGroup(person.editor, person, () => person, isCaughtUp)
  const settle = async () => (await Promise.resolve(), pass())
  return { owner, viewer, late, guests, frames, breakouts, sizes, enter, settle }
}

test('guests are dealt out evenly, and a latecomer joins the smallest group once they have caught up', async () => {
  const { owner, viewer, late, frames, sizes, enter, settle } = split()
  const isCaughtUp = atom(false)
  const groups = [enter(owner), enter(viewer), enter(late, isCaughtUp)]
  await settle()
  expect(sizes()).toEqual([2, 1])
  isCaughtUp.set(true)
  await settle()
  expect(groups.map(({ frame }) => frame.get())).toEqual([null, null, frames[1]])
  expect(encloses(late.editor.view.bounds(), late.shape(frames[1]))).toBe(true)
})

test('someone who is moved goes along, and someone whose frame is deleted finds another', async () => {
  const {
    owner,
    guests: [guest],
    frames,
    breakouts,
    enter,
    settle,
  } = split()
  const { frame } = enter(guest)
  breakouts.assign(guest.subject, frames[1])
  await settle()
  expect(frame.get()).toBe(frames[1])
  owner.board.edit((edit) => edit.remove([frames[1]]))
  await settle()
  expect(frame.get()).toBe(frames[0])
  breakouts.assign(guest.subject, null)
  await settle()
  expect(frame.get()).toBe(null)
})

test('only a facilitator sends a message, moves others or ends the groups, which leaves nothing behind', () => {
  const {
    owner,
    guests: [guest, other],
    frames,
    breakouts,
  } = split()
  const theirs = breakoutsOf(guest.board)
  breakouts.announce(' Two minutes ')
  for (const attempt of [
    () => theirs.announce('Go home'),
    () => theirs.assign(other.subject, null),
    () => theirs.start(frames, []),
    () => theirs.end(),
  ])
    expect(attempt).toThrow('Only facilitators')
  expect(theirs.current.get().message.text).toBe('Two minutes')
  facilitationOf(owner.board).end()
  expect([theirs.current.get(), guest.doc.getMap('groups').size]).toEqual([null, 0])
})

test('unsound entries mean no groups', () => {
  const { owner, breakouts } = split()
  for (const round of [7, null, { id: 'a' }, { id: 'a', frames: [1] }]) {
    owner.doc.getMap('groups').set('round', round)
    expect(breakouts.current.get()).toBe(null)
  }
})

test('a quick note starts in one’s group, or else in the frame in view', () => {
  const {
    owner,
    frames: [first, second],
  } = split()
  const start = (minX, maxX, clues = {}) =>
    frameForQuickNote(owner.board.getMany([first, second]), {
      view: { minX, maxX, minY: -50, maxY: 700 },
      ...clues,
    }).id
  expect([start(3900, 4700), start(4200, 4300), start(9000, 9900)]).toEqual([second, second, second])
  expect([start(0, 5000), start(0, 5000, { last: second })]).toEqual([first, second])
  expect(start(1900, 2700, { last: second })).toBe(first)
  expect(start(1900, 2700, { group: second, last: first })).toBe(second)
})
