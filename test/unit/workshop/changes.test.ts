import { atom } from 'nanostores'
import { describe, expect, test } from 'vitest'
import * as Y from 'yjs'
import { Board } from '../../../app/core/board/board'
import { spliceOf } from '../../../app/core/board/text/letters'
import { changesIn, writesSince } from '../../../app/core/changes/changes'
import { newsOf } from '../../../app/core/changes/news'
import { readSeen, writeSeen } from '../../../app/core/changes/seen'
import { chooseWording, keepAllWordings } from '../../../app/core/changes/wordings'
import { liveChanges } from '../../../app/workshop/changes/company'
import { creditAnew } from '../../../app/workshop/changes/credit'
import { rivalriesOn } from '../../../app/workshop/changes/rivalries'
import { Unseen } from '../../../app/workshop/changes/unseen'
import { addComment, addPin, editComment, setResolved } from '../../../app/workshop/comments/comments'
import { FakeClock } from '../../simulation/clock'
import { measure } from '../editor/test-editor'

const DAY = 86_400_000

/** Someone with a device of their own, whose changes reach others only at `meet`. */
function person(name, { isMadeHere = false } = {}) {
  const [doc, clock, kept] = [new Y.Doc(), new FakeClock(), new Map()]
  doc.clientID = name.charCodeAt(0)
  const store = { settings: { getItem: (key) => kept.get(key) ?? null, setItem: (...it) => kept.set(...it) } }
  const me = atom({ device: `${name}’s device key`, name })
  const self = { doc, clock, me, date: Date.now(), isOnScreen: atom(true), companions: atom([]) }
  const board = new Board(doc, { measure, author: () => ({ ...me.get(), at: self.date }) })
  const read = () => readSeen(store, { id: 'board', isMadeHere })
  return Object.assign(self, {
    board,
    add: (...shapes) => board.edit((edit) => edit.add(shapes.map((one) => ({ type: 'note', ...one })))),
    update: (id, patch) => board.edit((edit) => edit.update(id, patch)),
    remove: (id) => board.edit((edit) => edit.remove([id])),
    replace(id, words, text) {
      const from = board.get(id).text.indexOf(words)
      const splice = spliceOf(board.get(id).letters, { from, to: from + words.length, text })
      board.edit((edit) => edit.splice(id, splice))
    },
    news: () => newsOf(doc, read(), me.get()),
    /** Has the board on screen. */
    open: () =>
      new Unseen(board, {
        ...{ clock, me, isOnScreen: self.isOnScreen, isSettled: atom(true), read },
        isLive: liveChanges(self.companions, () => true, clock),
        write: (seen) => writeSeen(store, 'board', seen),
      }),
  })
}

function meet(...people) {
  const updates = people.map(({ doc }) => Y.encodeStateAsUpdate(doc))
  for (const { doc } of people) for (const update of updates) Y.applyUpdate(doc, update)
}

function pair(...shapes) {
  const [ana, ben] = [person('Ana', { isMadeHere: true }), person('Ben')]
  ana.add(...shapes)
  meet(ana, ben)
  return [ana, ben]
}

const told = (changes) => Object.fromEntries(changes.map(({ id, deeds }) => [id, deeds.join()]))
const notes = (...ids) => ids.map((id, index) => ({ id, x: 300 * index, text: `About ${id}` }))

describe('what changed', () => {
  test('tells each deed of others, and none of one’s own', () => {
    const [ana, ben] = pair(...notes('typed', 'cut', 'moved', 'red', 'gone', 'asked', 'back', 'mine'))
    ana.open()
    ana.update('mine', { fill: 'blue' })
    ben.update('typed', { text: 'About typed words' })
    ben.update('cut', { text: 'About' })
    ben.update('moved', { y: 500 })
    ben.update('red', { fill: 'red' })
    for (const id of ['gone', 'back']) ben.remove(id)
    ben.board.history.undo()
    addComment(ben.board, 'asked', 'Ben', 'Why?')
    ben.add({ id: 'new', text: 'Fresh' }, { id: 'brief' })
    ben.update('new', { x: 9 })
    ben.remove('brief')
    meet(ana, ben)

    expect(told(ana.open().changes.get())).toEqual({
      ...{ typed: 'edited', cut: 'edited', moved: 'moved', red: 'restyled' },
      ...{ gone: 'deleted', asked: 'commented', back: 'restored', new: 'added' },
    })
  })

  test('news that was fetched in the background stays unseen until it is marked, and reading writes nothing', () => {
    const [ana, ben] = pair(...notes('a'))
    ben.add({ id: 'b' })
    meet(ana, ben)
    const before = Y.encodeStateAsUpdate(ana.doc)
    expect(ana.news()).toMatchObject({ changes: 1, people: ['Ben'] })
    const unseen = ana.open()
    expect(ana.news().changes).toBe(1)
    unseen.markSeen()
    expect([ana.news().changes, ana.open().changes.get()]).toEqual([0, []])
    expect(Y.encodeStateAsUpdate(ana.doc)).toEqual(before)
  })

  test('a newcomer is told only of what comes after their first look', () => {
    const [ana, ben] = pair(...notes('a', 'b'))
    expect([ben.news().changes, ben.open().changes.get()]).toEqual([0, []])
    ana.update('b', { x: 7 })
    meet(ana, ben)
    expect(ben.news().changes).toBe(1)
  })

  test('what a companion does on screen is seen, unlike what they did earlier or while the tab was hidden', () => {
    const [ana, ben] = pair(...notes('a'))
    const unseen = ana.open()
    ana.companions.set([{ subject: ben.me.get().device }])
    const steps = { yesterday: [-DAY, true], watched: [0, true], hidden: [0, false] }
    for (const [id, [age, isOnScreen]] of Object.entries(steps)) {
      ben.date = Date.now() + age
      ana.isOnScreen.set(isOnScreen)
      ben.add({ id })
      meet(ana, ben)
      ana.clock.advance(3000)
    }
    expect(told(unseen.changes.get())).toEqual({ yesterday: 'added', hidden: 'added' })
  })

  test('a moved frame stands for its content, and a person goes by their latest name', () => {
    const [ana, ben] = pair({ id: 'frame', type: 'frame', width: 900, height: 400 }, ...notes('a', 'b'))
    ben.update('frame', { x: 50 })
    ben.me.set({ ...ben.me.get(), name: 'Benjamin' })
    ben.board.edit((edit) => edit.setTitle('Plan'))
    meet(ana, ben)
    expect(ana.board.get('a').x).toBe(50)
    expect(ana.news()).toMatchObject({ changes: 1, people: ['Benjamin'] })
  })

  test('the last days hold everyone’s changes, and no earlier ones', () => {
    const [ana, ben] = pair(...notes('old', 'kept'))
    ana.date = ben.date += 5 * DAY
    ben.remove('old')
    ana.add({ id: 'own' })
    meet(ana, ben)
    const changes = changesIn(ana.board, writesSince(ana.board.traces, ana.date - DAY))
    expect(told(changes)).toEqual({ old: 'deleted', own: 'added' })
  })

  test('a shape names whoever changed it last, even within one minute', () => {
    const [ana, ben] = pair(...notes('a'))
    ana.date = ben.date = Math.ceil(ana.date / 60_000) * 60_000
    for (const [one, patch] of [
      [ben, { text: 'About a b' }],
      [ana, { x: 5 }],
      [ben, { fill: 'red' }],
      [ana, { y: 5 }],
    ]) {
      one.date += 1000
      one.update('a', patch)
      meet(ana, ben)
      for (const { board } of [ana, ben]) expect(board.lastChange('a').name).toBe(one.me.get().name)
    }
  })
})

describe.each([
  [
    'all of a text',
    'Meet on Friday at noon',
    ['Call on Monday', 'Write instead'],
    ['Call on Monday', 'Write instead'],
  ],
  ['one word', 'Friday', ['Monday', 'Sunday'], ['Meet on Monday at noon', 'Meet on Sunday at noon']],
])('two who rewrite %s apart', (_, words, typed, results) => {
  function rewritten() {
    const people = pair({ id: 'a', text: 'Meet on Friday at noon' })
    for (const one of people) one.rivalries = rivalriesOn(one.board)
    for (const [index, one] of people.entries()) one.replace('a', words, typed[index])
    meet(...people)
    return people
  }
  function choose(one, index) {
    const [rivalry] = one.rivalries.get()
    chooseWording(
      one.board,
      rivalry,
      rivalry.wordings.find(({ text }) => text === typed[index]),
    )
  }

  test.each([0, 1])('can choose wording %i, and undo that', (index) => {
    const [ana, ben] = rewritten()
    const both = ana.board.get('a').text
    const offered = ana.rivalries.get()[0].wordings.map(({ text, by }) => [by.name, text])
    expect(offered).toEqual([
      ['Ana', typed[0]],
      ['Ben', typed[1]],
    ])
    choose(ana, index)
    meet(ana, ben)
    expect([ben.board.get('a').text, ben.rivalries.get()]).toEqual([results[index], []])
    ana.board.history.undo()
    expect([ana.board.get('a').text, ana.rivalries.get().length]).toEqual([both, 1])
  })

  test('lose no word if each chooses the other’s, and get it once if they agree', () => {
    const [ana, ben] = rewritten()
    const both = ana.board.get('a').text
    choose(ana, 1)
    choose(ben, 0)
    meet(ana, ben)
    expect([ana.board.get('a').text, ben.rivalries.get().length]).toEqual([both, 1])
    for (const one of [ana, ben]) choose(one, 0)
    meet(ana, ben)
    expect(ben.board.get('a').text).toBe(results[0])
  })

  test('can keep both, for everyone', () => {
    const [ana, ben] = rewritten()
    const both = ana.board.get('a').text
    keepAllWordings(ana.board, ana.rivalries.get()[0])
    meet(ana, ben)
    expect([ben.board.get('a').text, ana.rivalries.get(), ben.rivalries.get()]).toEqual([both, [], []])
  })
})

test('rewrites made in turn, or of different words, are no rivals', () => {
  const [ana, ben] = pair({ id: 'a', text: 'Meet on Friday at noon' })
  ana.replace('a', 'Friday', 'Monday')
  ben.replace('a', 'noon', 'ten')
  meet(ana, ben)
  ben.replace('a', 'Monday', 'Sunday')
  meet(ana, ben)
  expect([ana.board.get('a').text, rivalriesOn(ana.board).get()]).toEqual(['Meet on Sunday at ten', []])
})

describe('comments', () => {
  test('a mention waits until it is read, and is only for the whole name', () => {
    const [ana, ben] = pair(...notes('a', 'b'))
    const other = person('Zoe')
    other.me.set({ device: 'other', name: 'Ana Lopez' })
    other.add({})
    addComment(ben.board, 'a', 'Ben', 'For @Ana Lopez, @Anabel and ben@ana.org')
    const pin = addPin(ben.board, { x: 0, y: 900 }, 'Ben', 'And you, @ana?')
    addComment(ben.board, 'b', 'Ben', '@Ana never mind')
    ben.remove('b')
    meet(ana, ben, other)
    expect(ana.news().mentions).toMatchObject([{ shape: pin, author: 'Ben', text: 'And you, @ana?' }])
    const unseen = ana.open()
    unseen.markSeen()
    expect(ana.board.get('a').comments.map(unseen.standingOf.get())).toEqual(['unread'])
    expect(ana.news().mentions).toHaveLength(1)
    unseen.markRead(ana.board.get(pin).comments)
    expect(ana.news().mentions).toEqual([])
  })

  test('an edit keeps its place in the thread, and outlasts a resolve that crosses with it', () => {
    const [ana, ben] = pair(...notes('a'))
    for (const text of ['Frist', 'Second']) addComment(ana.board, 'a', 'Ana', text)
    meet(ana, ben)
    editComment(ana.board, 'a', ana.board.get('a').comments[0], 'First')
    expect(ana.board.get('a').comments).toMatchObject([{ text: 'First', edited: true }, { text: 'Second' }])
    setResolved(ben.board, 'a', true)
    meet(ana, ben)
    expect(ben.board.get('a').comments).toContainEqual(
      expect.objectContaining({ text: 'First', resolved: false }),
    )
  })

  test('a new name goes on one’s own notes and comments, and not on a namesake’s', () => {
    const [ana, ben] = pair({ id: 'hers', author: 'Nimble Ibex' })
    ben.add({ id: 'his', author: 'Nimble Ibex' })
    for (const { board } of [ana, ben])
      addComment(board, 'hers', 'Nimble Ibex', board === ana.board ? 'A' : 'B')
    meet(ana, ben)
    creditAnew(ben.board, 'Nimble Ibex', ben.me.get())
    const { author, comments } = ben.board.get('hers')
    expect([ben.board.get('his').author, author]).toEqual(['Ben', 'Nimble Ibex'])
    expect(comments.map((one) => `${one.text} ${one.author}`).sort()).toEqual(['A Nimble Ibex', 'B Ben'])
  })
})
