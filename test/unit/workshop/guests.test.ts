import { atom } from 'nanostores'
import { beforeAll, describe, expect, test } from 'vitest'
import * as Y from 'yjs'
import { Board, guestRules } from '../../../app/core/board/board'
import { translation } from '../../../app/core/board/geometry/matrix'
import { bringBackDeleted, eraseDeleted, restoreShapes } from '../../../app/core/board/recovery'
import { fillTable } from '../../../app/core/board/table-cells'
import { addShapes, removeShapes, updateShape } from '../../../app/core/scripting/edits'
import { createActivities } from '../../../app/workshop/activities'
import {
  addComment,
  addPin,
  editComment,
  removeComment,
  setResolved,
} from '../../../app/workshop/comments/comments'
import { facilitationOf } from '../../../app/workshop/facilitation'
import { room } from './room'

beforeAll(() => guestRules.fetch())

/** A workshop that is running, with a note of the owner's in a frame. */
function workshop() {
  const { people, pass } = room('owner', 'editor', 'editor')
  const [owner, guest, other] = people
  const [frame, note] = owner.board.edit((edit) =>
    edit.add([
      { type: 'frame', x: 0, y: 0, width: 240, height: 240 },
      { type: 'note', x: 20, y: 20, width: 200, height: 200, text: 'Keep me' },
    ]),
  )
  const facilitation = facilitationOf(owner.board)
  facilitation.start()
  pass()
  return { owner, guest, other, frame, note, facilitation, pass }
}

const reloaded = ({ doc, board }) => {
  const copy = new Y.Doc()
  Y.applyUpdate(copy, Y.encodeStateAsUpdate(doc))
  return new Board(copy, { measure: board.measure, isOwner: false, author: board.author })
}

describe('a guest', () => {
  test('cannot change, move or delete other people’s work in any way, and writes nothing by trying', () => {
    const { owner, guest, frame, note } = workshop()
    const gone = owner.box(900, 0)
    owner.board.edit((edit) => edit.remove([gone]))
    const { board } = guest
    const shape = board.get(note)
    const before = Y.encodeStateAsUpdate(guest.doc)
    const edits = [
      (edit) => edit.update(note, { text: 'Mine' }),
      (edit) => edit.update(note, { fill: 'red' }),
      (edit) => edit.update(frame, { width: 10 }),
      (edit) => edit.move([{ unit: [shape], matrix: translation({ x: 5, y: 5 }) }]),
      (edit) => edit.splice(note, { after: null, removed: [], text: 'x' }),
      (edit) => edit.format(note, { from: 0, to: 2, format: { bold: true } }),
      (edit) => edit.affirm(note, shape.letters),
      (edit) => edit.remove([note]),
      (edit) => edit.erase([note]),
      (edit) => edit.revert([{ ...shape, text: 'Earlier' }]),
      (edit) => edit.add([{ id: gone, type: 'rectangle' }]),
    ]
    for (const change of edits) expect(() => board.edit(change)).toThrow('someone else’s work')
    expect(() => bringBackDeleted(board, new Set([gone]))).toThrow('someone else’s work')
    expect(() => eraseDeleted(board, new Set([gone]))).toThrow('someone else’s work')
    expect(() => updateShape(board, note, { x: 5 })).toThrow('someone else’s work')
    expect(() => removeShapes(board, [frame])).toThrow('someone else’s work')
    expect(Y.encodeStateAsUpdate(guest.doc)).toEqual(before)
  })

  test('cannot rename or restore the board, name themselves, end the workshop or vote for another', async () => {
    const { guest, other } = workshop()
    const { board } = guest
    const edits = [
      (edit) => edit.setTitle('Mine'),
      (edit) => edit.eraseDeleted(),
      (edit) => edit.setEntry('facilitators', guest.subject, 'Me'),
      (edit) => edit.setEntry('facilitators', 'running', undefined),
      (edit) => edit.setEntry('private', 'round', 'revealed'),
      (edit) => edit.setEntry('ballots', `round ${other.subject}`, {}),
    ]
    for (const change of edits) expect(() => board.edit(change)).toThrow('Only facilitators')
    await expect(restoreShapes(board, [], async () => {})).rejects.toThrow('Only facilitators')
    expect(() => facilitationOf(board).end()).toThrow('Only the board’s owner')
    expect([board.size, board.isGuest.get()]).toEqual([2, true])
  })

  test('selects all and deletes or erases just their own, and can undo that', () => {
    const { owner, guest, note } = workshop()
    const own = guest.note([500, 100], 'Mine')
    guest.press('Mod+A', 'Delete')
    expect([owner.board.size, owner.shape(own)]).toEqual([2, undefined])
    expect(guest.heard.refused).toEqual(['Other people’s work stays on the board during the workshop.'])
    guest.press('Mod+Z')
    expect(owner.shape(own).text).toBe('Mine')
    guest.press('E').drag([
      [100, 100],
      [500, 100],
    ])
    expect([owner.shape(note).text, owner.shape(own)]).toEqual(['Keep me', undefined])
  })

  test('is told why a note does not move or open, and is not offered what would change it', () => {
    const { guest, note } = workshop()
    guest.move(note, [50, 0]).doubleClick(guest.middle(note))
    expect([guest.shape(note).x, guest.editor.text.current.get()]).toEqual([20, null])
    expect(guest.heard.refused).toEqual(Array(2).fill(expect.stringContaining('someone else’s work')))
    const { commands } = guest.select(note).editor
    const offered = [
      'edit.copy',
      'edit.delete',
      'edit.cut',
      'arrange.front',
      'arrange.lock',
      'arrange.unlock',
    ]
    expect(offered.filter((id) => commands.canRun(id))).toEqual(['edit.copy'])
  })

  test('cannot undo what they did to others before the workshop', () => {
    const { owner, guest, note, facilitation } = workshop()
    facilitation.end()
    guest.move(note, [400, 0])
    facilitation.start()
    guest.press('Mod+Z')
    expect([owner.shape(note).x, guest.selected, guest.editor.selection.now.unlocked]).toEqual([
      420,
      [note],
      [],
    ])
  })

  test('takes nothing of others’ into a frame, and carries nothing off in one', () => {
    const { owner, guest } = workshop()
    const loose = owner.box(1000, 1000)
    const [own] = guest.board.edit((edit) =>
      edit.add([{ type: 'frame', x: 900, y: 900, width: 400, height: 400 }]),
    )
    expect(owner.shape(loose).frame).toBe(null)
    const inside = owner.box(1100, 1100)
    expect(() => guest.board.edit((edit) => edit.update(own, { x: 5000 }))).toThrow('someone else’s work')
    guest.select(own).press('Delete')
    expect([owner.shape(own), owner.shape(inside).x]).toEqual([undefined, 1100])
  })

  test('keeps their own through a reload, and through a facilitator’s deleting and undoing', () => {
    const { owner, guest, other, note } = workshop()
    const [own] = addShapes(guest.board, [{ type: 'note', x: 500, y: 0, text: 'Mine' }])
    owner.select(own).press('Delete', 'Mod+Z')
    const board = reloaded(guest)
    expect([own, note].map((id) => board.mayChange(board.get(id)))).toEqual([true, false])
    expect(other.board.mayChange(other.shape(own))).toBe(false)
  })

  test('comments anywhere, and changes only their own comments', () => {
    const { owner, guest, note } = workshop()
    addComment(owner.board, note, 'Ada', 'Why?')
    addComment(guest.board, note, 'Ada', 'Because')
    const [theirs, mine] = guest.shape(note).comments
    editComment(guest.board, note, mine, 'Because of this')
    expect(() => removeComment(guest.board, note, theirs.id)).toThrow('other people’s comments')
    expect(() => setResolved(guest.board, note, true)).toThrow('other people’s comments')
    expect(owner.shape(note).comments.map(({ text }) => text)).toEqual(['Why?', 'Because of this'])

    const pin = addPin(guest.board, { x: 900, y: 0 }, 'Bo', 'Here')
    addComment(owner.board, pin, 'Ada', 'Yes')
    expect(() => guest.board.edit((edit) => edit.remove([pin]))).toThrow('other people’s comments')
  })

  test('votes, and sends notes that grow the facilitator’s frame', () => {
    const { owner, guest, frame, note } = workshop()
    const [leading, joining] = [owner, guest].map((one) =>
      createActivities(one.editor, one.subject, atom(true)),
    )
    joining.sendNote('More', 'yellow', frame)
    expect(owner.shape(frame).height).toBeGreaterThan(240)
    const spec = { kind: 'dots', question: '', budget: 2 }
    expect(() => joining.voting.start(spec, {})).toThrow('Only facilitators')
    leading.voting.start(spec, {})
    joining.voting.addDot(note)
    leading.voting.close()
    expect(guest.shape(note).votes).toBe(1)
  })
})

describe('leading', () => {
  test('nobody heeds a guest’s timer, pause or slides, while their hand counts', () => {
    const { owner, guest, other, frame, pass } = workshop()
    guest.timer.start(60_000)
    guest.roomState.own.setKey('pausedAt', guest.roomState.now())
    guest.roomState.own.setKey('slide', { frame, number: 1, of: 1, since: 0, isInView: true })
    guest.hands.setRaised(true)
    pass()
    expect([other.timer.left(), other.pause.holder.get(), other.following.presenter.get()]).toEqual([
      null,
      undefined,
      undefined,
    ])
    expect(owner.hands.queue.get()).toHaveLength(1)
  })

  test('a facilitator leads while the owner is away, and their pause ends with their role', () => {
    const { owner, guest, other, note, facilitation, pass } = workshop()
    facilitation.name(other.subject, 'Bo')
    owner.isHere = false
    other.move(note, [400, 0]).pause.start()
    pass()
    expect([guest.shape(note).x, guest.board.restriction.get()]).toEqual([420, 'paused'])
    expect(() => facilitationOf(other.board).name(guest.subject, 'Cy')).toThrow('Only the board’s owner')
    facilitation.dismiss(other.subject)
    pass()
    expect([guest.board.restriction.get(), other.pause.isMine.get()]).toEqual([null, false])
  })

  test('the owner’s pause spares a facilitator', () => {
    const { owner, guest, other, facilitation, pass } = workshop()
    facilitation.name(other.subject, 'Bo')
    owner.pause.start()
    pass()
    expect([guest, other].map(({ board }) => board.restriction.get())).toEqual(['paused', null])
  })
})

describe('a blank that the facilitator left', () => {
  function withBlanks() {
    const people = workshop()
    const blanks = people.owner.board.edit((edit) => {
      const [table, note, box] = edit.add([
        { type: 'table', x: 0, y: 600 },
        { type: 'note', x: 600, y: 0, width: 200, height: 200 },
        { type: 'rectangle', x: 900, y: 0, width: 200, height: 200 },
      ])
      fillTable(edit, table, [], [[{}]])
      return { table, blank: note, box }
    })
    return { ...people, ...blanks, cell: people.owner.board.childrenOf(blanks.table)[0].id }
  }
  const open = ({ editor, board }, id) => editor.text.start(board.get(id))
  function write({ editor }, words) {
    editor.text.type(words, words.length)
    editor.text.finish()
  }

  test.each(['blank', 'cell'])('takes a guest’s words, which only they can change (%s)', (which) => {
    const { owner, guest, other, [which]: id } = withBlanks()
    open(guest, id)
    write(guest, 'Slow biulds')
    open(guest, id)
    write(guest, 'Slow builds')
    expect(owner.shape(id).text).toBe('Slow builds')
    const again = reloaded(guest)
    expect([again.mayType(again.get(id)), other.board.mayType(other.shape(id))]).toEqual([true, false])
    const wipe = { after: null, removed: other.shape(id).letters, text: '' }
    expect(() => other.board.edit((edit) => edit.splice(id, wipe))).toThrow('someone else’s work')
    expect(() => guest.board.edit((edit) => edit.remove([id]))).toThrow('someone else’s work')
    guest.board.history.undo()
    expect(owner.shape(id).text).toBe('Slow biulds')
  })

  test('keeps the words of two guests who opened it at once', () => {
    const { owner, guest, other, cell } = withBlanks()
    open(guest, cell)
    open(other, cell)
    write(guest, 'A')
    write(other, 'B')
    expect([...owner.shape(cell).text].sort()).toEqual(['A', 'B'])
  })

  test('is only an empty note or cell that is not locked', () => {
    const { owner, guest, blank, box, note } = withBlanks()
    owner.board.edit((edit) => edit.update(blank, { locked: true }))
    expect(guest.board.getMany([blank, box, note]).map(guest.board.mayType)).toEqual([false, false, false])
  })
})
