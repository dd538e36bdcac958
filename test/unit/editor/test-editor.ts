import * as Y from 'yjs'
import { Board } from '../../../app/core/board/board'
import { middleOf } from '../../../app/core/board/placement'
import { createEditor } from '../../../app/editor/editor'
import { equip } from '../../../app/editor/equip'
import { boardToScreen } from '../../../app/render/camera'
import { FakeClock } from '../../simulation/clock'

/** Every letter is half an em wide. */
export const measure = (text) => [...text].length / 2

export function keyFrom(shortcut) {
  const [, held, key] = /^((?:\w+\+)*)(.+)$/.exec(shortcut)
  const code = /^\d$/.test(key) ? `Digit${key}` : { '[': 'BracketLeft', ']': 'BracketRight' }[key]
  const shift = held.includes('Shift')
  return {
    key: code && shift ? '€' : key,
    code: code ?? key,
    shift,
    mod: held.includes('Mod'),
    alt: held.includes('Alt'),
  }
}

/** An editor driven by pointer and key events. Points are `[x, y]` on the board. */
export class TestEditor {
  readonly clock = new FakeClock()
  readonly heard = { menu: [], announce: [], copy: [], refused: [] }

  constructor(
    readonly doc = new Y.Doc(),
    readOnly = false,
    measureText = measure,
    isEquipped = true,
    boardOptions = {},
  ) {
    this.board = new Board(doc, { measure: measureText, readOnly, ...boardOptions })
    const clock = {
      now: this.clock.now,
      after: this.clock.after,
      nextFrame: (run) => this.clock.after(16, run),
    }
    this.editor = createEditor(this.board, { clock, author: () => 'Tester', reducedMotion: () => true })
    if (isEquipped) equip(this.editor)
    // The origin sits away from the screen's edge, where a drag would scroll.
    this.editor.view.jumpTo({ x: -100, y: -100, zoom: 1 })
    for (const event of Object.keys(this.heard))
      this.editor.events.on(event, (value) => this.heard[event].push(value))
  }

  get shapes() {
    return this.board.all()
  }

  get last() {
    return this.shapes.at(-1)
  }

  get selected() {
    return [...this.editor.selection.now.ids].sort()
  }

  shape(id) {
    return this.board.get(id)
  }

  middle(id) {
    const { x, y } = middleOf(this.shape(id))
    return [x, y]
  }

  pointer(type, [x, y], options = {}) {
    this.clock.advance(8)
    const screen = boardToScreen(this.editor.view.camera.get(), { x, y })
    const plain = {
      id: 1,
      device: 'mouse',
      button: 'primary',
      pressure: 0.5,
      shift: false,
      alt: false,
      mod: false,
    }
    this.editor.pointers[type]({ ...plain, screen, time: this.clock.now(), ...options })
    return this
  }

  /** Presses at the first point and moves through the rest, without letting go. */
  trace([first, ...rest], options = {}) {
    this.pointer('down', first, options)
    for (const point of rest) this.pointer('move', point, options)
    return this
  }

  drag(points, options = {}) {
    return this.trace(points, options).pointer('up', points.at(-1), options)
  }

  click(point, options = {}) {
    this.clock.advance(500)
    return this.drag([point], options)
  }

  doubleClick(point) {
    return this.click(point).drag([point])
  }

  press(...shortcuts) {
    for (const shortcut of shortcuts) this.editor.commands.press(keyFrom(shortcut), true)
    return this
  }

  type(letters) {
    for (const letter of letters) {
      this.paste(letter)
    }
    return this
  }

  /** Puts text in place of what is selected in the text field, in one go. */
  paste(pasted) {
    const { text } = this.editor
    text.catchUp()
    const [{ start, end }, before] = [text.selected, text.field.text]
    text.type(before.slice(0, start) + pasted + before.slice(end), start + pasted.length)
    return this
  }

  selectText(start = 0, end = undefined) {
    const { text } = this.editor
    text.catchUp()
    text.select({ start, end: end ?? text.field.text.length })
    return this
  }

  /** Draws with the tool that a key chooses, and returns the new shape's id. */
  draw(key, points, options = {}) {
    const before = new Set(this.shapes.map(({ id }) => id))
    this.clock.advance(500)
    this.press(key).drag(points, options)
    return this.shapes.find(({ id }) => !before.has(id))?.id
  }

  /** A filled rectangle, put in place exactly. */
  box(x, y, width = 100, height = 60, more = {}) {
    return this.board.edit((edit) =>
      edit.add([{ type: 'rectangle', fill: 'blue', x, y, width, height, ...more }]),
    )[0]
  }

  note(at, text = '') {
    const id = this.draw('N', [at])
    this.type(text).press('Escape')
    return id
  }

  select(...ids) {
    this.press('V').editor.selection.setIds(ids)
    return this
  }

  move(id, [dx, dy], options = {}) {
    const [x, y] = this.middle(id)
    this.clock.advance(500)
    // prettier-ignore
    return this.press('V').drag([[x, y], [x + dx, y + dy]], options)
  }

  style(style) {
    this.editor.styles.apply(style)
    return this
  }

  run(id) {
    this.editor.commands.run(id)
    return this
  }
}

/** Editors on one board. Within `apart`, each works alone, and their changes meet afterwards. */
export function syncedEditors(count, measureText = measure, boardOptions = []) {
  const editors = Array.from({ length: count }, (_, index) => {
    const doc = new Y.Doc()
    doc.clientID = index + 1
    return new TestEditor(doc, false, measureText, true, boardOptions[index])
  })
  let held = null
  const share = (from, update) => editors.forEach(({ doc }) => doc !== from && Y.applyUpdate(doc, update))
  for (const { doc } of editors) {
    doc.on(
      'update',
      (update, _origin, _doc, { local }) => local && (held ? held.push([doc, update]) : share(doc, update)),
    )
  }
  const part = () => (held ??= [])
  const meet = () => {
    const updates = held ?? []
    held = null
    for (const [from, update] of updates) share(from, update)
  }
  const apart = (work) => {
    part()
    work()
    meet()
  }
  return Object.assign(editors, { apart, part, meet })
}

/** Points along a curve, for a share from 0 to 1. */
export const along = (steps, pointAt) => Array.from({ length: steps + 1 }, (_, step) => pointAt(step / steps))

/** Reads `'0,0 10,5'` as points. */
export const path = (text) => text.split(' ').map((point) => point.split(',').map(Number))
