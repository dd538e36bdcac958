import { expect, test } from 'vitest'
import * as Y from 'yjs'
import { recordOf } from '../../../app/core/board/document/record'
import { boundsOfBox, encloses, overlaps } from '../../../app/core/board/geometry/bounds'
import { inReadingOrder } from '../../../app/core/board/reading-order'
import { pasteShapes } from '../../../app/editor/actions/clipboard'
import { writeCsv } from '../../../app/core/files/export/csv'
import { writeMarkdown } from '../../../app/core/files/summary/markdown'
import { nextTask } from '../../../app/core/board/next-task'
import { UNWATCHED } from '../../../app/core/files/job'
import { readMeshboard, writeMeshboard } from '../../../app/core/files/meshboard'
import { commentedOn } from '../../../app/workshop/comments/commented-on'
import { addComment, hasOpenThread, setResolved } from '../../../app/workshop/comments/comments'
import { typingInto } from '../../../app/workshop/notes/private-typing'
import { sortNotes } from '../../../app/workshop/notes/sort'
import { addTemplate, templates } from './templates'
import { path, TestEditor } from '../editor/test-editor'
import { team } from './team'

const notesOn = ({ shapes }) => shapes.filter(({ type }) => type === 'note')
const named = (name) => templates().find((template) => template.name === name)
const note = (person, x, more = {}) => person.box(x, 0, 200, 200, { type: 'note', fill: 'yellow', ...more })
const holds = (doc, words) => Buffer.from(Y.encodeStateAsUpdate(doc)).includes(words)

function expectNoPile(shapes) {
  const boxes = shapes.map(boundsOfBox)
  expect(boxes.filter((a) => boxes.some((b) => a !== b && overlaps(a, b)))).toEqual([])
}

test('private notes, however they are made, enter no document until the reveal', async () => {
  const [host, guest] = team(2)
  const first = note(guest, 0)
  host.writing.start()
  await Promise.resolve()
  guest.draw('N', [[600, 300]])
  guest.select(first).press('Mod+ArrowDown')
  for (const { id } of guest.writing.notes.get()) typingInto(guest.editor, id)(`secret ${id}`)
  guest.sendNote('secret by phone', 'green', null)
  guest.draw('N', [[900, 300]])
  expect([host.shapes.length, holds(guest.doc, 'secret')]).toEqual([1, false])

  guest.isSaved.set(false)
  host.writing.reveal()
  await Promise.resolve()
  expect(notesOn(host).filter(({ text }) => text.startsWith('secret'))).toHaveLength(3)
  expect(host.shapes).toHaveLength(4)
  expect(guest.writing.notes.get()).toHaveLength(4)
  guest.isSaved.set(true)
  expect(guest.writing.notes.get()).toEqual([])
})

test('a note that is duplicated, dragged off as a copy or pasted is private too, and other shapes are not', () => {
  const [host, guest] = team(2)
  const [first, box] = [note(guest, 0, { text: 'Idea' }), guest.box(0, 400)]
  guest.writing.start()
  guest.select(first).press('Mod+D')
  guest.select(first).trace(path('100,100 300,100 500,100'), { alt: true })
  expect([guest.editor.toolOverlay.get().drafts.length, guest.editor.activity.get().gesture]).toEqual([
    1,
    null,
  ])
  guest.pointer('up', [500, 100], { alt: true })
  guest.select(first, box).run('edit.copy')
  pasteShapes(guest.editor, guest.heard.copy[0], { x: 800, y: 230 })
  expect(host.shapes.map(({ type }) => type)).toEqual(['note', 'rectangle', 'rectangle'])
  expect(guest.writing.notes.get().map(({ x }) => x)).toEqual([220, 400, 700])

  guest.writing.reveal()
  expect(notesOn(host).map(({ text }) => text)).toEqual(['Idea', 'Idea', 'Idea', 'Idea'])
  expectNoPile(notesOn(host))
})

test('a note that is cut and pasted during private writing keeps its author, look, votes and comments', () => {
  const [ana] = team(1)
  const id = note(ana, 0, { text: 'Idea', author: 'Ben', votes: 2, font: 'mono', width: 400, fontSize: 48 })
  addComment(ana.board, id, 'Cy', 'yes')
  const { comments } = ana.shape(id)
  ana.writing.start()
  ana.select(id).run('edit.cut')
  pasteShapes(ana.editor, ana.heard.copy[0], { x: 0, y: 0 })
  ana.writing.notes.set(JSON.parse(JSON.stringify(ana.writing.notes.get())))
  ana.writing.reveal()
  expect(ana.shapes).toMatchObject([
    { author: 'Ben', votes: 2, comments, font: 'mono', width: 200, fontSize: 24 },
  ])
})

test('more private notes than can be added at once are refused in words', () => {
  const [ana] = team(1)
  for (let index = 0; index < 101; index++) note(ana, index * 220)
  ana.writing.start()
  ana.press('Mod+A', 'Mod+D')
  expect([ana.shapes.length, ana.writing.notes.get()]).toEqual([101, []])
  expect(ana.heard.refused).toEqual([expect.stringContaining('up to 100 notes')])
})

test('a deleted private note can be brought back, even after the reveal', () => {
  const [ana] = team(1)
  ana.writing.start()
  ana.sendNote('Idea', 'red', null)
  const bringBack = ana.writing.discard(ana.writing.notes.get()[0])
  ana.writing.reveal()
  expect(ana.shapes).toEqual([])
  bringBack()
  expect(ana.shapes).toMatchObject([{ text: 'Idea', fill: 'red' }])
})

test('a private note stays private on a device that has lost the news of its round', () => {
  const [alone] = team(1)
  alone.writing.notes.set([
    { id: 'a', round: 'unheard of', text: 'secret', fill: 'red', frame: null, x: 0, y: 0 },
  ])
  alone.writing.sendRevealed()
  expect(alone.shapes).toEqual([])
})

test.each(['Retrospective', 'SWOT', 'Story map', null])(
  'thirty notes sent at once to %s do not pile up',
  (name) => {
    const people = team(10)
    if (name) addTemplate(people[0].editor, named(name))
    const areas = () => people[0].shapes.filter(({ type, frame }) => type === 'frame' && frame)
    const frame = areas()[0]?.id ?? null
    people.apart(() =>
      people.forEach((one) => ['a', 'b', 'c'].forEach((text) => one.sendNote(text, 'yellow', frame))),
    )
    for (let round = 0; round < 12; round++)
      people.apart(() => people.forEach(({ clock }) => clock.advance(300)))

    const notes = notesOn(people[0])
    expect(notes).toHaveLength(30)
    expectNoPile(notes)
    expectNoPile(areas())
    for (const area of areas()) expect(encloses(people[0].shape(area.frame), area)).toBe(true)
    expect(notes.filter((one) => one.frame !== frame)).toEqual([])
    if (frame)
      expect(notes.every((one) => encloses(boundsOfBox(people[0].shape(frame)), boundsOfBox(one)))).toBe(true)
  },
)

test('two who start a thread at once both keep their comment, and a reply that crosses a resolve keeps it open', () => {
  const people = team(2)
  const [ana, ben] = people
  const id = note(ana, 0)
  people.apart(() => people.forEach(({ board }, index) => addComment(board, id, `P${index}`, 'first')))
  people.apart(() => {
    setResolved(ana.board, id, true)
    addComment(ben.board, id, 'Ben', 'wait')
  })
  expect(ana.shape(id).comments).toEqual(ben.shape(id).comments)
  expect(ana.shape(id).comments.map(({ text, resolved }) => [text, resolved])).toEqual([
    ['first', true],
    ['first', true],
    ['wait', false],
  ])
  expect(hasOpenThread(ana.shape(id))).toBe(true)
})

test('a comment on a group goes on the note that is pointed at, or else on the first', () => {
  const [ana] = team(1)
  const [first, second] = [0, 300].map((x) => note(ana, x, { text: 'Idea', groups: ['both'] }))
  ana.click([400, 100])
  expect([ana.selected.length, commentedOn(ana.editor).id]).toEqual([2, second])
  ana.pointer('move', [900, 500])
  expect(commentedOn(ana.editor).id).toBe(first)
})

test('comments come back with a deleted shape, and stay off its duplicate', () => {
  const [ana, ben] = team(2)
  const id = note(ana, 0, { votes: 3 })
  addComment(ben.board, id, 'Ben', 'keep this')
  ana.select(id).press('Delete', 'Mod+Z')
  ana.select(id).press('Mod+D')
  expect(ben.shapes.map(({ votes, comments }) => [votes, comments.length])).toEqual([
    [3, 1],
    [0, 0],
  ])
})

test('votes, comments and paper survive a board file, and exports keep them as text', async () => {
  const [ana] = team(1)
  const id = note(ana, 0, { text: 'Idea', votes: 2 })
  addComment(ana.board, id, '=Ben', '<b>yes</b>\n# no')
  addTemplate(ana.editor, named('Dotted paper'))
  const file = await writeMeshboard({ title: '', shapes: ana.shapes, pictures: new Map() }, UNWATCHED)
  const copy = new TestEditor()
  const { shapes } = await readMeshboard(file)
  copy.board.edit((edit) => edit.add(shapes))

  expect(copy.shapes.map(recordOf)).toEqual(ana.shapes.map(recordOf))
  const excerpt = { title: '', shapes: copy.shapes }
  expect(await writeMarkdown(excerpt).text()).toContain(
    '- Idea **2 votes**\n\n## Open comments\n\n- **Idea**\n  - \\=Ben: \\<b\\>yes\\</b\\> \\# no',
  )
  expect(await writeCsv(excerpt).text()).toContain(`"2","'=Ben: <b>yes</b> ↵ # no"`)
})

test.each([
  ['votes', 'BCA'],
  ['author', 'CAB'],
  ['colour', 'BAC'],
])('sorting by %s lays the notes out in that order, in their frame, as one undo step', async (key, order) => {
  const [ana] = team(1)
  const frame = ana.box(-20, -20, 700, 300, { type: 'frame' })
  note(ana, 0, { frame, text: 'A', votes: 0, author: 'Émile', fill: 'yellow' })
  note(ana, 50, { frame, text: 'B', votes: 5, author: 'zoe', fill: 'red' })
  note(ana, 90, { frame, text: 'C', votes: 1, author: 'Ana', fill: 'blue' })
  await sortNotes(ana.board, notesOn(ana), key, nextTask)
  expect(
    inReadingOrder(notesOn(ana))
      .map(({ text }) => text)
      .join(''),
  ).toBe(order)
  expectNoPile(notesOn(ana))
  expect(ana.board.childrenOf(frame)).toHaveLength(3)
  expect(notesOn(ana.press('Mod+Z')).map(({ x }) => x)).toEqual([0, 50, 90])
})

test.each(['in a frame', 'loose'])('sorting some notes %s does not cover the others', async (where) => {
  const [ana] = team(1)
  const frame = where === 'loose' ? null : ana.box(-20, -20, 700, 300, { type: 'frame' })
  const [a, , c] = [0, 220, 440].map((x) => note(ana, x, { frame, votes: x }))
  await sortNotes(ana.board, ana.board.getMany([a, c]), 'votes', nextTask)
  expectNoPile(notesOn(ana))
  expect(inReadingOrder(ana.board.getMany([a, c])).map(({ id }) => id)).toEqual([c, a])
})

test('sorting thousands of notes pauses between batches, and is still one undo step', async () => {
  const [ana] = team(1)
  const notes = Array.from({ length: 2500 }, (_, x) => ({ type: 'note', x, width: 200, height: 200 }))
  ana.board.edit((edit) => edit.add(notes))
  const moved = [0]
  ana.board.onChange((changes) => (moved[moved.length - 1] += changes.length))
  await sortNotes(ana.board, ana.shapes, 'votes', async () => moved.push(0))
  expect(Math.max(...moved)).toBeLessThanOrEqual(1000)
  expect(new Set(ana.shapes.map(({ x, y }) => `${x / 220} ${y / 220}`)).size).toBe(2500)
  expect(ana.press('Mod+Z').shapes.map(({ x, y }) => x + y)).toEqual(notes.map(({ x }) => x))
})

test.each(templates().map(({ name }) => name))(
  '%s stands through a guest’s select-all, drag, eraser and delete',
  (name) => {
    const [host, guest] = team(2)
    addTemplate(host.editor, named(name))
    // Cells, topics and examples are there to be changed.
    const layoutOf = ({ shapes }) =>
      shapes.filter(({ locked }) => locked).map(({ id, x, y, text }) => ({ id, x, y, text }))
    const layout = layoutOf(guest)
    const { x, y, maxX, maxY } = guest.shapes[0]
    guest.editor.view.jumpTo(guest.editor.view.fitting())
    guest.press('Mod+A', 'ArrowRight', 'Delete')
    guest
      .press('V')
      .drag([
        [x, y + 50],
        [x + 300, y + 90],
      ])
      .press('Delete')
    guest
      .drag([
        [x - 30, y - 70],
        [maxX + 30, maxY + 30],
      ])
      .press('Delete')
    guest.press('E').drag([
      [x - 30, y + 50],
      [x + 30, y + 50],
    ])
    expect(layoutOf(host)).toEqual(layout)
  },
)
