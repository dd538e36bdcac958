import fc from 'fast-check'
import { expect, test } from 'vitest'
import { centerOf, encloses, expand } from '../../../app/core/board/geometry/bounds'
import { Trails } from '../../../app/workshop/presenting/trails'
import { room } from './room'

const frame = (person, x, y) => person.box(x, y, 800, 450, { type: 'frame' })
const centerOn = ({ editor }) => centerOf(editor.view.bounds())
const near = ({ x, y }) => ({ x: expect.closeTo(x, 0), y: expect.closeTo(y, 0) })

test('a timer agrees across wrong clocks, reaches a late viewer, and outlasts whoever started it', () => {
  const { people, pass, arrive } = room('owner', 'editor', 'viewer')
  const [host, guest, late] = people
  late.isHere = false
  host.timer.start(60_000)
  pass(10_000)
  host.isHere = false
  arrive(late)

  for (const { timer } of [guest, late])
    expect(Math.abs(timer.left() - host.timer.left())).toBeLessThanOrEqual(40)
  expect(host.timer.left()).toBe(49_800)
})

test('two who set the timer at once end with one timer', () => {
  const { people, pass } = room('editor', 'editor', 'editor')
  people[0].timer.start(60_000)
  people[1].timer.start(120_000)
  pass()
  expect(new Set(people.map(({ timer }) => timer.setting.get().id)).size).toBe(1)
})

test('someone who comes back with an old timer does not stop the new one', () => {
  const { people, pass, arrive } = room('editor', 'editor')
  const [away, host] = people
  away.isHere = false
  away.timer.start(1000)
  away.timer.stop()
  pass(5000)
  host.timer.start(60_000)
  arrive(away)
  expect(people.map(({ timer }) => Math.round(timer.left() / 1000))).toEqual([60, 60])
})

test('a paused timer holds still, and a minute can be added', () => {
  const { people, pass } = room('editor', 'editor')
  people[0].timer.start(60_000)
  pass(1000)
  people[0].timer.setRunning(false)
  pass(5000)
  people[1].timer.add(60_000)
  pass()
  expect(people.map(({ timer }) => timer.left())).toEqual([119_000, 119_000])
})

test('a viewer cannot pause, summon, present to the room or set the timer', () => {
  const { people, pass } = room('editor', 'viewer')
  const [host, viewer] = people
  frame(host, 5000, 5000)
  const camera = host.editor.view.camera.get()
  viewer.pause.start()
  viewer.timer.start(1000)
  viewer.slides.start()
  viewer.following.summon()
  viewer.hands.setRaised(true)
  pass()
  expect([host.editor.editable.get(), host.timer.left(), host.editor.view.camera.get()]).toEqual([
    true,
    null,
    camera,
  ])
  expect(host.hands.queue.get()).toHaveLength(1)
})

test('whatever a member shows, nothing throws and the view stays sound', () => {
  const { people, pass } = room('editor', 'editor')
  const number = fc.oneof(fc.double(), fc.nat(100))
  const shown = fc.record(
    {
      now: number,
      follows: fc.constantFrom('tab 0', 'tab 1', 7),
      summonedAt: number,
      handSince: number,
      slide: fc.record({ frame: fc.string(), number, of: number, since: number, isInView: fc.boolean() }),
      timer: fc.record({
        id: fc.string(),
        turn: number,
        setBy: fc.constant('tab 1'),
        setAt: number,
        total: number,
        left: number,
        isRunning: fc.boolean(),
      }),
    },
    { requiredKeys: ['now'] },
  )
  const check = (roomState) => {
    people[1].said = roomState
    pass(40)
    expect(Object.values(people[0].editor.view.camera.get()).every(Number.isFinite)).toBe(true)
    expect(people[0].timer.left() ?? 0).toBeGreaterThanOrEqual(0)
  }
  fc.assert(fc.property(fc.oneof(shown, fc.anything()), check), { seed: 1, numRuns: 500 })
})

test('followers see each slide in reading order, until they look elsewhere', () => {
  const { people, pass, arrive } = room('editor', 'viewer', 'editor')
  const [host, pupil, late] = people
  late.isHere = false
  const [third, second] = [frame(host, 0, 2000), frame(host, 1000, 20), frame(host, 0, 0)]
  pupil.editor.view.size.set({ width: 390, height: 800 })
  host.slides.start()
  host.slides.step(1)
  pass()
  arrive(late)
  for (const one of people) expect(centerOn(one)).toEqual(near(centerOf(host.shape(second))))
  expect(pupil.editor.view.zoom).toBeGreaterThan(0.4)

  late.editor.view.panBy({ x: 10, y: 0 })
  const wandered = late.editor.view.camera.get()
  host.slides.step(5)
  pass()
  expect(centerOn(pupil)).toEqual(near(centerOf(host.shape(third))))
  expect(late.editor.view.camera.get()).toBe(wandered)

  host.slides.stop()
  pass()
  expect(pupil.following.leader.get()).toBeUndefined()
})

test('a new presenter takes over from the one before', () => {
  const { people, pass } = room('editor', 'editor', 'viewer')
  frame(people[0], 0, 0)
  people[0].slides.start()
  pass()
  people[1].slides.start()
  pass()
  expect(people.map(({ following }) => following.leader.get()?.id)).toEqual(['tab 1', undefined, 'tab 1'])
})

test('being brought to a view waits for the end of a stroke, and happens once', () => {
  const { people, pass } = room('editor', 'editor')
  const [host, guest] = people
  const camera = guest.editor.view.camera.get()
  guest.press('P').trace([
    [0, 0],
    [50, 50],
  ])
  host.editor.view.jumpTo({ x: 9000, y: 9000, zoom: 2 })
  host.following.summon()
  pass()
  expect(guest.editor.view.camera.get()).toBe(camera)

  guest.pointer('up', [50, 50])
  pass()
  host.editor.view.panBy({ x: 500, y: 0 })
  pass()
  expect(guest.editor.view.camera.get()).toEqual({ x: 9000, y: 9000, zoom: 2 })
})

test('two who follow each other do not zoom out for ever', () => {
  const { people, pass } = room('editor', 'editor')
  people[1].editor.view.size.set({ width: 390, height: 800 })
  people[0].following.follow('tab 1')
  pass()
  expect(encloses(expand(people[0].editor.view.bounds(), 1), people[1].editor.view.bounds())).toBe(true)
  people[1].following.follow('tab 0')
  pass(3000)
  expect(people[0].editor.view.zoom).toBeGreaterThan(0.1)
})

test('a pause keeps the stroke under way, spares the owner, and ends when its holder leaves', () => {
  const { people, pass } = room('editor', 'editor', 'owner')
  const [host, guest, owner] = people
  guest.press('P').trace([
    [0, 0],
    [50, 50],
  ])
  host.pause.start()
  pass()
  guest.draw('R', [
    [0, 0],
    [80, 80],
  ])
  guest.press('Mod+A', 'Delete', 'Mod+Z')
  expect(host.shapes.map(({ type }) => type)).toEqual(['pen'])
  expect(people.map(({ editor }) => editor.editable.get())).toEqual([true, false, true])
  expect(owner.pause.holder.get().id).toBe(host.id)

  host.isHere = false
  pass(10_200)
  expect([guest.editor.editable.get(), guest.editor.tool.get()]).toEqual([true, 'pen'])
})

test('a pause holds without a gap while its holder reloads, and ends at once when they resume', () => {
  const { people, pass, arrive } = room('owner', 'editor', 'owner')
  const [teacher, pupil, reloaded] = people
  Object.assign(reloaded, { isHere: false, subject: teacher.subject })
  teacher.pause.start()
  pass()
  const editable = []
  pupil.editor.editable.listen((now) => editable.push(now))

  teacher.isHere = false
  pass(8000)
  arrive(reloaded)
  pass(8000)
  reloaded.pause.start()
  pass(30_000)
  expect(editable).toEqual([])
  reloaded.pause.resume()
  pass()
  expect(editable).toEqual([true])
})

test('an owner’s pause replaces a pupil’s earlier one, and an owner can lift a pupil’s', () => {
  const { people, pass } = room('owner', 'editor', 'editor')
  const [teacher, pupil] = people
  const editable = () => people.map(({ editor }) => editor.editable.get())
  pupil.pause.start()
  pass(5000)
  expect(editable()).toEqual([true, true, false])
  teacher.pause.resume()
  pass()
  expect(editable()).toEqual([true, true, true])

  pupil.pause.start()
  pass(5000)
  teacher.pause.start()
  pass()
  expect(editable()).toEqual([true, false, false])
})

test('a paused pupil gains nothing by pausing or presenting, even before they have heard of the pause', () => {
  const { people, pass, arrive } = room('editor', 'editor', 'viewer')
  const [pupil, teacher, other] = people
  frame(teacher, 0, 0)
  pupil.isHere = false
  teacher.slides.start()
  teacher.pause.start()
  pass(5000)
  pupil.pause.start()
  pupil.slides.start()
  arrive(pupil)

  expect(() => pupil.slides.start()).toThrow('Editing is paused')
  expect([pupil.editor.editable.get(), teacher.editor.editable.get()]).toEqual([false, true])
  expect([pupil, other].map(({ following }) => following.leader.get()?.id)).toEqual([teacher.id, teacher.id])
})

test('someone who was presenting before a pause goes on', () => {
  const { people, pass } = room('owner', 'editor')
  const [teacher, pupil] = people
  frame(teacher, 0, 0)
  pupil.slides.start()
  pass(5000)
  teacher.pause.start()
  pass()
  expect(teacher.following.presenter.get().id).toBe(pupil.id)
})

test('a hand that was lowered while its pupil was away is down when they are back, and can go up again', () => {
  const { people, pass, arrive } = room('owner', 'viewer')
  const [teacher, pupil] = people
  pupil.hands.setRaised(true)
  pupil.isHere = false
  pass(5000)
  teacher.hands.lowerAll()
  pass(5000)
  arrive(pupil)
  expect(teacher.hands.queue.get()).toEqual([])
  pupil.hands.setRaised(true)
  pass()
  expect(teacher.hands.queue.get()).toHaveLength(1)
})

test('hands queue in the order that they went up, and a leader can lower them', () => {
  const { people, pass } = room('editor', 'viewer', 'viewer')
  for (const index of [2, 1]) {
    people[index].hands.setRaised(true)
    pass()
  }
  expect(people[0].hands.queue.get().map(({ id }) => id)).toEqual(['tab 2', 'tab 1'])
  people[0].hands.lowerAll()
  pass()
  expect(people[0].hands.queue.get()).toEqual([])
})

test('a flood of reactions is thinned, and an old one is not shown to a newcomer', () => {
  const { people, pass, arrive } = room('editor', 'viewer', 'editor')
  const seen = [0, 0, 0]
  people.forEach(({ roomState }, index) => roomState.onCue('reactedAt', () => seen[index]++))
  people[2].isHere = false
  for (let times = 0; times < 50; times++) {
    people[1].roomState.own.setKey('reactedAt', people[1].roomState.now())
    pass(20)
  }
  pass(4000)
  arrive(people[2])
  expect(seen).toEqual([4, 0, 0])
})

test('a reaction is not sent while every screen is full of them, but a raised hand is', () => {
  const { people, pass } = room('editor', 'viewer', 'viewer', 'viewer', 'viewer')
  const [ana, ...crowd] = people
  const react = ({ roomState }) =>
    roomState.own.set({ ...roomState.own.get(), reaction: '👏', reactedAt: roomState.now() })
  for (let times = 0; times < 8; times++) {
    crowd.forEach(react)
    pass(260)
  }
  react(ana)
  expect(ana.said?.reactedAt).toBeUndefined()
  ana.hands.setRaised(true)
  expect(ana.said.handSince).toBeDefined()
  pass(3000)
  react(ana)
  expect(ana.said.reactedAt).toBe(ana.roomState.now())
})

test('a laser that is held still keeps its dot, and leaves nothing when it is let go', () => {
  const trails = new Trails()
  for (const x of [0, 1, 2]) trails.point(new Map([['a', { x, y: 0 }]]), x)
  expect(trails.fade(5000)).toMatchObject({ trails: [[{ x: 2 }]], isFading: false })
  trails.point(new Map(), 5000)
  expect(trails.fade(5001).trails).toEqual([])
})
