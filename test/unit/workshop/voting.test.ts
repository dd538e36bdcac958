import fc from 'fast-check'
import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { addStep } from '../../../app/core/agenda/steps'
import { excerptOfBoard } from '../../../app/core/files/export/excerpt'
import { withNewIds } from '../../../app/core/files/import/new-ids'
import { readDrawing } from '../../../app/core/files/import/read-drawing'
import { UNWATCHED } from '../../../app/core/files/job'
import { writeMeshboard } from '../../../app/core/files/meshboard'
import { writeZip } from '../../../app/core/files/zip'
import { addTo, newBoard, opened, reasonFor } from '../files/harness'
import { boundsOfBox, encloses, overlaps } from '../../../app/core/board/geometry/bounds'
import { readRounds } from '../../../app/core/board/voting/rounds'
import { chartIdOf, isChartPart, newSpec } from '../../../app/core/board/voting/spec'
import { figuresLine } from '../../../app/core/board/voting/wording'
import { writeMarkdown } from '../../../app/core/files/summary/markdown'
import { runOffAmong } from '../../../app/workshop/voting/run-off'
import { Voting } from '../../../app/workshop/voting/voting'
import { team } from './team'

const dots = (budget, question = '') => ({ kind: 'dots', question, budget })
const LUNCH = { kind: 'choice', question: 'Lunch?', choices: ['Soup', 'Salad'] }
const notes = (person, ...texts) =>
  texts.map((text, index) => person.box(index * 300, 0, 200, 200, { type: 'note', fill: 'yellow', text }))
const tallies = ({ board }) =>
  readRounds(board).map(({ results }) => results.map(({ label, count }) => `${label} ${count}`).join(', '))
const chartWords = ({ shapes }) =>
  shapes.filter((one) => isChartPart(one) && one.text).map(({ text }) => text)
const reloaded = ({ board }, subject) => new Voting(board, subject, () => ({ x: 0, y: 0 }))

test('a vote keeps to the budget, shows nothing until it ends, and ranks ties together', async () => {
  const people = team(3)
  const [host] = people
  const [a, b, c] = notes(people[1], 'A', 'B', 'C')
  host.voting.start(dots(2))
  people.apart(() => {
    for (const id of [a, a, a]) host.voting.addDot(id)
    for (const id of [b, c]) people[1].voting.addDot(id)
    people[2].voting.addDot(b)
    people[2].voting.removeDot(b)
  })
  const excerpt = () => ({ title: '', shapes: host.shapes })
  expect([host.voting.voters.get(), tallies(host)]).toEqual([2, ['']])
  expect(await writeMarkdown(excerpt()).text()).not.toContain('vote')

  host.voting.close()
  const [{ results }] = people[2].voting.rounds.get()
  expect(results.map(({ rank }) => rank)).toEqual([1, 2, 2])
  expect(await writeMarkdown(excerpt()).text()).toContain('- A **2 votes**\n- B **1 vote**')
  expect(JSON.stringify([host.doc.getMap('ballots'), host.doc.getMap('rounds')])).not.toContain('device')
  host.press('Mod+Z')
  expect([host.shape(a).votes, tallies(host), host.voting.rounds.get()[0].late]).toEqual([
    2,
    ['A 2, B 1, C 1'],
    0,
  ])
})

test('a run-off is a round of its own, and the notes hold its scores alone', () => {
  const [host] = team(1)
  const [a, b, c] = notes(host, 'A', 'B', 'C')
  host.voting.start(dots(5))
  for (const id of [a, a, b, b, c]) host.voting.addDot(id)
  host.voting.close()
  host.voting.start(dots(1), { candidates: runOffAmong(host.voting.rounds.get()[0]).map(({ id }) => id) })
  expect(host.voting.candidates().map(({ id }) => id)).toEqual([a, b])
  host.voting.addDot(b)
  host.voting.close()
  expect(host.shapes.map(({ votes }) => votes)).toEqual([0, 1, 0])
  host.select(c).press('Delete')
  expect(tallies(host)).toEqual(['A 2, B 2, Deleted note 1', 'B 1'])
})

test('a vote in a frame takes in the notes that arrive there after its start', () => {
  const [host] = team(1)
  const frame = host.box(-50, -50, 600, 600, { type: 'frame' })
  notes(host, 'A', 'B', 'outside')
  host.voting.start(dots(1), { frame })
  host.box(0, 300, 200, 200, { type: 'note', text: 'C' })
  expect(host.voting.candidates().map(({ text }) => text)).toEqual(['A', 'B', 'C'])
})

test('a stuffed ballot counts only up to the budget, and a deleted note gives its dot back', () => {
  const [host, guest] = team(2)
  const [a, b] = notes(host, 'A', 'B')
  const round = host.voting.start(dots(2))
  host.voting.addDot(b)
  guest.doc.getMap('ballots').set(`${round} device 1`, { token: 't', turn: 1, picks: [a, a, a, a, 'none'] })
  guest.select(b).press('Delete')
  expect(host.voting.dotsLeft).toBe(2)
  host.voting.close()
  expect(tallies(host)).toEqual(['A 2'])
})

test('two who start and reveal the same poll at once make one round and one chart, and lose no answer', () => {
  const people = team(2)
  people.apart(() => people.forEach(({ voting }) => [voting.start(LUNCH), voting.start(LUNCH)]))
  people.apart(() =>
    people.forEach(({ voting }, index) => [voting.answer(index), voting.close(), voting.close()]),
  )
  const [ana, ben] = people
  expect(ana.voting.rounds.get()).toMatchObject([{ voters: 1, late: 1 }])
  expect(chartWords(ana)).toEqual(chartWords(ben))
  expect(chartWords(ana)).toHaveLength(6)
  people.apart(() => people.forEach(({ voting }) => voting.countLate(voting.rounds.get()[0].id)))
  expect(ben.voting.rounds.get()).toMatchObject([{ voters: 2, late: 0 }])
  expect(chartWords(ben)).toEqual(['Lunch?', '2 answers', 'Soup', '1 · 50%', 'Salad', '1 · 50%'])
})

test('of two different questions that are started at once, everyone gets the same first and then the other', () => {
  const people = team(2)
  people.apart(() => [people[0].voting.start(LUNCH), people[1].voting.start(newSpec('cards'))])
  const asked = [0, 1].map(() => {
    const [mine, theirs] = people.map(({ voting }) => voting.open.get().spec.kind)
    expect(mine).toBe(theirs)
    people[0].voting.close()
    return mine
  })
  expect(asked.sort()).toEqual(['cards', 'choice'])
})

test('late answers wait to be counted, and a changed one replaces the first', () => {
  const people = team(3)
  const [host, ana, ben] = people
  const round = host.voting.start(LUNCH)
  ana.voting.answer(0)
  people.apart(() => [host.voting.close(), reloaded(ana, 'device 1').answer(1), ben.voting.answer(1)])
  expect([tallies(ana), host.voting.rounds.get()[0].late]).toEqual([['Soup 1, Salad 0'], 2])
  host.board.edit((edit) => edit.update(chartIdOf(round), { x: 5000 }))
  host.voting.countLate(round)
  expect([tallies(ana), host.voting.rounds.get()[0].late]).toEqual([['Soup 0, Salad 2'], 0])
  expect([ben.shape(chartIdOf(round)).x, chartWords(ben).at(-1)]).toEqual([5000, '2 · 100%'])
})

test('a cancelled round leaves nothing and can be asked again, but a reveal outweighs a cancel made at once', () => {
  const people = team(2)
  const [ana, ben] = people
  ana.voting.start(LUNCH)
  ben.voting.answer(0)
  ana.voting.cancel()
  expect([tallies(ben), ben.shapes, ben.doc.getMap('ballots').size]).toEqual([[], [], 0])
  ana.voting.start(LUNCH)
  ben.voting.answer(1)
  people.apart(() => [ana.voting.cancel(), ben.voting.close()])
  expect(tallies(ana)).toEqual(['Soup 0, Salad 1'])
})

test('a chart covers nothing, goes in its frame if there is room, and can be drawn again', () => {
  const [host] = team(1)
  const frame = host.box(-50, -50, 1000, 800, { type: 'frame' })
  notes(host, 'A', 'B')
  const cards = [0, 1, 2, 3].map(() => {
    const round = host.voting.start(newSpec('scale'), { frame })
    host.voting.answer(2)
    host.voting.close()
    return host.shape(chartIdOf(round))
  })
  const boxes = [...cards, ...host.shapes.filter(({ type }) => type === 'note')]
  expect(boxes.filter((a) => boxes.some((b) => a !== b && overlaps(a, b)))).toEqual([])
  expect([cards[0].frame, encloses(boundsOfBox(host.shape(frame)), cards[0])]).toEqual([frame, true])
  const words = chartWords(host).sort()
  host.board.edit((edit) => edit.remove(host.board.membersOf(cards[0].id).map(({ id }) => id)))
  host.voting.drawAgain(host.voting.rounds.get()[0])
  expect(chartWords(host).sort()).toEqual(words)
})

test('400 estimates are counted, and the card with no number is in neither figure', () => {
  const [host] = team(1)
  const round = host.voting.start(newSpec('cards'))
  for (let voter = 0; voter < 400; voter++) {
    const doc = new Y.Doc()
    doc.getMap('ballots').set(`${round} ${voter}`, { token: `${voter}`, turn: 1, picks: ['3458'[voter % 4]] })
    Y.applyUpdate(host.doc, Y.encodeStateAsUpdate(doc))
  }
  expect(host.voting.voters.get()).toBe(400)
  host.voting.close()
  expect(figuresLine(host.voting.rounds.get()[0])).toBe('400 answers · Average 5.3 · Median 5')
})

test('the scores of format 1 open as rounds, a run-off apart from the vote before it, and outlast the next vote', () => {
  const [host] = team(1)
  const [a, b, c] = notes(host, 'A', 'B', 'C')
  host.board.edit((edit) => [a, b, c].forEach((id, index) => edit.update(id, { votes: index + 1 })))
  host.doc.getMap('workshop').set('vote', { id: 'old', budget: 1, candidates: [a, b], isOpen: false })
  expect([tallies(host), host.doc.getMap('rounds').size]).toEqual([['C 3', 'B 2, A 1'], 0])
  host.voting.start(dots(1))
  host.voting.addDot(a)
  host.voting.close()
  expect(tallies(host)).toEqual(['C 3', 'B 2, A 1', 'A 1'])
})

test('a vote that format 1 left open goes on with its dots', () => {
  const [host, guest] = team(2)
  const [a, b] = notes(host, 'A', 'B')
  host.doc.getMap('workshop').set('vote', { id: 'old', budget: 2, candidates: null, isOpen: true })
  host.doc.getMap('ballots').set('device 1', { vote: 'old', dots: [a] })
  guest.voting.addDot(b)
  expect([guest.voting.mine.get(), host.voting.voters.get()]).toEqual([[a, b], 1])
  host.voting.close()
  expect([tallies(guest), guest.voting.open.get()]).toEqual([['A 1, B 1'], null])
})

test('unsound entries are passed over, and an unsound question starts nothing', () => {
  const [host] = team(1)
  expect(() => host.voting.start({ ...LUNCH, choices: ['Soup', ' '] })).toThrow('nothing was started')
  const round = host.voting.start(LUNCH)
  host.voting.answer(0)
  host.voting.close()
  const keys = fc.constantFrom('x', 'x count y', `${round} shown`, `${round} someone`, 'vote')
  fc.assert(
    fc.property(fc.constantFrom('rounds', 'ballots', 'workshop'), keys, fc.jsonValue(), (map, key, value) => {
      host.doc.getMap(map).set(key, value)
      expect(tallies(host)).toEqual(['Soup 1, Salad 0'])
    }),
    { seed: 1, numRuns: 200 },
  )
})

async function votedFile() {
  const [host, other] = team(2)
  const frame = host.box(-50, -50, 1200, 400, { type: 'frame' })
  const [a, b, c] = notes(host, 'A', 'B', 'C')
  const step = addStep(host.board, frame, { name: 'Choose', minutes: 3 })
  host.voting.start(dots(3, 'Best?'), { step })
  for (const id of [a, b, c]) host.voting.addDot(id)
  other.voting.addDot(a)
  host.voting.start(dots(1), { candidates: [a, b] })
  other.voting.addDot(b)
  host.voting.start(newSpec('scale', 'Mood?'))
  host.voting.answer(1)
  other.voting.answer(4)
  host.voting.close()
  host.board.edit((edit) => edit.remove([c]))
  const summary = await writeMarkdown(excerptOfBoard(host.board)).text()
  host.voting.start(LUNCH)
  host.voting.answer(0)
  const file = await writeMeshboard({ ...excerptOfBoard(host.board), pictures: new Map() }, UNWATCHED)
  return { summary, read: async () => withNewIds(await readDrawing(file)) }
}

test('a board file keeps the rounds that have ended, with their steps and charts', async () => {
  const { summary, read } = await votedFile()
  const board = newBoard()
  await addTo(board, await read())
  expect(summary).toMatch(/Choose · 2 people[^]*Deleted note[^]*Median 3.5/)
  expect(await writeMarkdown(excerptOfBoard(board)).text()).toBe(summary)
  expect(board.get(chartIdOf(readRounds(board)[2].id))).toBeDefined()
  board.history.undo()
  expect([board.size, readRounds(board)]).toEqual([0, []])
})

test('a file’s rounds go before the board’s own, however often it is added', async () => {
  const { read } = await votedFile()
  const [host] = team(1)
  const own = host.box(0, 900, 200, 200, { type: 'note', text: 'Own', votes: 4 })
  host.voting.start(dots(1))
  for (const drawing of [await read(), await read()]) await addTo(host.board, drawing)
  host.voting.addDot(own)
  host.voting.close()
  const carried = ['A 2, B 1, Deleted note 1', 'B 1', '1 0, 2 1, 3 0, 4 0, 5 1']
  expect(tallies(host)).toEqual([...carried, ...carried, 'Own 4', 'Own 1'])
  expect(host.shape(own).votes).toBe(1)
})

test('a file with an unsound round is refused, and a huge count costs nothing', async () => {
  const fileWith = (round) => {
    const json = { format: 'meshboard', version: 1, shapes: [{ id: 'a', type: 'note' }], rounds: [round] }
    return writeZip([{ name: 'board.json', content: new Blob([JSON.stringify(json)]) }], UNWATCHED)
  }
  const round = { id: 'r', spec: newSpec('scale'), voters: 1e15, scores: [['2', 1e15]] }
  for (const fault of [{ spec: {} }, { voters: -1 }, { scores: [['0', 'x']] }, { id: 5 }])
    expect(await reasonFor(await fileWith({ ...round, ...fault }))).toBe('damaged')
  const { board } = await opened(await fileWith(round))
  expect(figuresLine(readRounds(board)[0])).toContain('Average 3 · Median 3')
})
