import assert from 'node:assert/strict'
import { restoreShapes } from '../../../app/core/board/recovery'
import { withContent } from '../../../app/core/board/containers'
import { EditError } from '../../../app/core/board/edit-error'
import { pointsOf } from '../../../app/core/board/placement'
import { Selection } from '../../../app/editor/selection'
import { TextEditing } from '../../../app/editor/text-editing'
import { NOTE } from './agreement'
import { keysFor, scrapsIn, spelled, wordsIn, wordsOn } from './words'

export const DAY = 24 * 3600_000

/** How often a person takes each step. */
export const EDITS = {
  addNote: 7,
  addText: 1,
  addFrame: 3,
  addStroke: 1,
  addColumn: 1,
  addCell: 2,
  addTopic: 3,
  moveTopic: 2,
  type: 10,
  typeOn: 4,
  pasteOverAll: 4,
  pasteOverPart: 3,
  deleteWords: 4,
  script: 3,
  format: 2,
  align: 1,
  comment: 3,
  deleteComment: 1,
  move: 2,
  putIntoFrame: 3,
  nestFrame: 3,
  tieArrow: 4,
  deleteShape: 6,
  deleteFrame: 2,
  undo: 12,
  redo: 5,
  keepVersion: 3,
  restoreVersion: 3,
  letWeeksPass: 1,
}

const among = (list, choice) => list[choice % list.length]
const placeAt = (choice) => ({ x: (choice % 3) * 1000 + 100, y: (choice % 2) * 300 + 100 })
const namesOf = (words) => words.map(({ word }) => word)
const isA =
  (...types) =>
  ({ type }) =>
    types.includes(type)
const holdsText = isA('note', 'text', 'frame', 'cell', 'topic')

/** What a version has to bring back of a shape. */
const essenceOf = (shape) => {
  const { id, type, text, runs, comments, start, end, align } = shape
  const place = shape.points ? pointsOf(shape) : [{ x: shape.x, y: shape.y }]
  return {
    id,
    type,
    text,
    runs,
    comments,
    start,
    end,
    align,
    place: place.map(({ x, y }) => `${Math.round(x) + 0},${Math.round(y) + 0}`),
  }
}

/**
 * Someone at work in one tab, through the board's edits and the text editor. Each step takes two numbers that pick
 * what it works on, and gives what it means to take away, for the account.
 */
export class Person {
  constructor(
    private member,
    /** What all people share: the `account`, a `clock` and a `calendar`. */
    private room,
  ) {
    this.board = member.board
    member.versions ??= []
    this.editor = new TextEditing(this.board, new Selection(this.board), room.clock)
  }

  async take(step, first, second) {
    const { board, editor, member } = this
    if (!board.isWritable) return assert.throws(() => board.edit((edit) => edit.add([NOTE])), EditError)
    assert(!this.isTyping || editor.current.get(), `the editor of ${member.name} closed by itself`)
    if (step !== 'typeOn') await this.stopTyping()
    await this.room.account.witness(member, () => this[step](first, second))
    this.isTyping = !!editor.current.get()
  }

  addNote(place, count) {
    // Enough lines make a note grow.
    const text = this.words(count % 3) + (count % 16 === 1 ? '\n'.repeat(12) : '')
    this.add({ ...NOTE, ...placeAt(place), text })
  }

  addText(place) {
    this.add({ type: 'text', ...placeAt(place), width: 300, height: 30, align: 'start', text: this.words(1) })
  }

  addFrame(place) {
    this.add({ type: 'frame', x: placeAt(place).x - 100, y: 0, width: 900, height: 900 })
  }

  /** Notes that are put where it stands become its cards. */
  addColumn(place) {
    this.add({ type: 'column', ...placeAt(place), width: 264, height: 360 })
  }

  addCell(which, where) {
    const table = this.pick(which, isA('table'))
    const slot = [`a${where % 3}`, `a${where % 2}`]
    if (table) this.add({ type: 'cell', frame: table.id, slot, width: 160, height: 40, text: this.words(1) })
    else this.add({ type: 'table', ...placeAt(where) })
  }

  addTopic(which, place) {
    const frame = this.pick(which, isA('topic'))?.id
    this.add({ type: 'topic', ...placeAt(place), frame, folded: place % 5 === 0, text: this.words(1) })
  }

  /** Two people who do this at once can make a cycle. */
  moveTopic(which, choice) {
    const parent = this.pick(choice, isA('topic'))
    const topic = this.pick(
      which,
      (one) => one.type === 'topic' && !withContent(this.board, [one]).includes(parent),
    )
    if (parent && topic) this.update(topic, { frame: parent.id })
  }

  addArrow(place) {
    const points = [{ x: 0, y: 0 }, { x: 100, y: 0 }] // prettier-ignore
    this.add({ type: 'arrow', ...placeAt(place), width: 100, height: 0, points })
  }

  addStroke(place, _, bytes = 10) {
    this.add({ type: 'pen', ...placeAt(place), width: 50, height: 50, ink: new Uint8Array(bytes) })
  }

  addLongStroke(place) {
    this.addStroke(place, 0, 40_000)
  }

  /** Types a word, letter by letter, before another or at the end. The editor stays open. */
  type(which, where) {
    const shape = this.pick(which, holdsText)
    if (!shape) return this.addNote(which, where)
    const at = among([shape.text.length, ...wordsIn(shape.text).map(({ from }) => from)], where)
    this.editor.start(shape)
    this.typeWord(shape.text, at)
  }

  /** Goes on at the caret, whatever others have done to the shape meanwhile. */
  typeOn(which, where) {
    const editing = this.editor.current.get()
    if (!editing) return this.type(which, where)
    this.room.account.noteHalfWords(this.member, editing.shape)
    this.typeWord(editing.shape.text, this.editor.catchUp()?.start ?? this.caret)
  }

  pasteOverAll(which, count) {
    const shape = this.pick(which, holdsText)
    return shape && this.paste(shape, 0, shape.text.length, this.words(1 + (count % 2)))
  }

  pasteOverPart(which, where) {
    const { shape, from, to } = this.pickWords(which, where)
    return shape && this.paste(shape, from, to, this.words(1))
  }

  deleteWords(which, where) {
    const { shape, from, to } = this.pickWords(which, where)
    return shape && this.paste(shape, from, to, '')
  }

  /** A script gives a whole new text: with one more word, with fewer, or with nothing of the old one. */
  script(which, how) {
    const { shape, from, to } = this.pickWords(which, how >> 2)
    // A script cannot tell where a word ends while some of it, or the space after it, is still on its way.
    if (!shape || scrapsIn(shape.text) || /abw/.test(shape.text)) return []
    const [start, end, count] = among([[from, from, 1], [from, to, 0], [0, Infinity, 1]], how) // prettier-ignore
    const text = shape.text.slice(0, start) + this.words(count) + shape.text.slice(end)
    this.update(shape, { text })
    return namesOf(wordsIn(shape.text.slice(start, end)))
  }

  format(which, where) {
    const { shape, from, to } = this.pickWords(which, where)
    const format = among([{ bold: true }, { italic: true }, { bold: null }], which + where)
    if (shape) this.board.edit((edit) => edit.format(shape.id, { from, to, format }))
  }

  align(which, side) {
    const shape = this.pick(which, isA('text'))
    if (!shape) return
    this.update(shape, { align: among(['center', 'end', 'start'], side) })
    assert(Math.abs(this.board.get(shape.id).x - shape.x) < 0.01, 'aligning a text moved it')
  }

  comment(which) {
    const shape = this.pick(which)
    if (!shape) return
    const [text, number] = [this.words(1), shape.comments.length + 1]
    this.update(shape, {
      comments: [...shape.comments, { id: text.slice(0, 4), author: 'A', text, number, resolved: false }],
    })
  }

  deleteComment(which, choice) {
    const shape = this.pick(which, ({ comments }) => comments.length > 0)
    if (!shape) return []
    const comment = among(shape.comments, choice)
    this.update(shape, { comments: shape.comments.filter((other) => other !== comment) })
    return namesOf(wordsIn(comment.text))
  }

  move(which, place) {
    const shape = this.pick(which)
    if (shape) this.update(shape, placeAt(place))
  }

  putIntoFrame(which, choice, fits = () => true) {
    const frame = this.pick(choice, isA('frame'))
    const shape =
      frame && this.pick(which, (other) => fits(other) && !withContent(this.board, [other]).includes(frame))
    if (shape) this.update(shape, { frame: frame.id, x: frame.x + 50, y: frame.y + 50 })
  }

  /** Two people who do this at once can make a cycle. */
  nestFrame(which, choice) {
    if (this.board.frames().length < 2) this.addFrame(which)
    else this.putIntoFrame(which, choice, isA('frame'))
  }

  tieArrow(which, target) {
    const [arrow, note] = [this.pick(which, isA('arrow')), this.pick(target, isA('note'))]
    if (!arrow) this.addArrow(which)
    else if (note) this.update(arrow, { end: { shape: note.id, anchor: { x: 0.5, y: 0.5 }, exact: false } })
  }

  deleteShape(which) {
    const shape = this.pick(which)
    return shape && this.remove([shape])
  }

  deleteFrame(which) {
    const frame = this.pick(which, isA('frame'))
    return frame && this.remove(withContent(this.board, [frame]))
  }

  undo() {
    this.board.history.undo()
    return 'own'
  }

  redo() {
    this.board.history.redo()
    return 'own'
  }

  keepVersion() {
    for (const shape of this.board.all()) this.room.account.noteHalfWords(this.member, shape)
    this.member.versions.push(this.board.all())
  }

  /** One of the latest, so that two people often restore the same. */
  async restoreVersion(which) {
    const version = among(this.member.versions.slice(-2), which)
    if (!version) return this.keepVersion()
    await restoreShapes(this.board, version, async () => {})
    const sorted = (shapes) => shapes.map(essenceOf).sort((a, b) => (a.id < b.id ? -1 : 1))
    assert.deepEqual(sorted(this.board.all()), sorted(version), 'a restored board is not the version')
    return 'anything'
  }

  /** Deleted shapes are swept once three days of work bear out that a month has gone by. */
  letWeeksPass() {
    const { account, calendar } = this.room
    account.mayHaveSwept = true
    for (const days of [31, 1, 1]) {
      calendar.date += days * DAY
      this.board.edit((edit) => edit.setTitle(`Day ${calendar.date / DAY}`))
    }
  }

  /** Leaving a text that is empty deletes it. */
  private async stopTyping() {
    const shape = this.editor.current.get()?.shape
    if (!shape) return
    await this.room.account.witness(this.member, () => {
      this.editor.finish()
      return this.board.get(shape.id) || shape.text.trim() ? [] : [shape.id, ...namesOf(wordsOn(shape))]
    })
  }

  private pick(choice, fits = () => true) {
    return among(this.board.all().filter(fits), choice)
  }

  /** One word of a text, or two in a row. */
  private pickWords(which, where) {
    const shape = this.pick(which, ({ text }) => text.includes(':'))
    const words = wordsIn(shape?.text ?? '')
    if (words.length === 0) return {}
    const index = where % words.length
    return { shape, from: words[index].from, to: (words[index + (where % 2)] ?? words[index]).to }
  }

  private words(count) {
    return Array.from({ length: count }, () => spelled(this.room.account.newWord())).join('')
  }

  private add(shape) {
    this.board.edit((edit) => edit.add([{ ...shape, id: this.room.account.newId() }]))
  }

  private update({ id }, patch) {
    this.board.edit((edit) => edit.update(id, patch))
  }

  private remove(shapes) {
    this.board.edit((edit) => edit.remove(shapes.map(({ id }) => id)))
    return shapes.flatMap((shape) => [shape.id, ...namesOf(wordsOn(shape))])
  }

  private typeWord(text, at) {
    for (const key of keysFor(this.room.account.newWord())) {
      this.editor.select({ start: at, end: at })
      text = text.slice(0, at) + key + text.slice(at)
      at += key.length
      this.editor.type(text, at)
      // As the text field does, which has to take the board's text if that came out differently.
      ;({ text, start: at } = this.editor.catchUp() ?? { text, start: at })
    }
    this.caret = at
  }

  private paste(shape, start, end, pasted) {
    const { text } = shape
    this.caret = start + pasted.length
    this.editor.start(shape)
    this.editor.select({ start, end })
    this.editor.type(text.slice(0, start) + pasted + text.slice(end), this.caret)
    return namesOf(wordsIn(text.slice(start, end)))
  }
}
