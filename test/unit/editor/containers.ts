import * as Y from 'yjs'
import { Board } from '../../../app/core/board/board'
import { gridOf } from '../../../app/core/board/kinds/table'
import { laidIn } from '../../../app/editor/containers/cards'
import { knobsOf } from '../../../app/editor/containers/knobs'
import { startContainers } from '../../../app/editor/containers/start'
import { keyFrom, measure, syncedEditors } from './test-editor'

/** Editors on one board, with the tools for tables, columns and mind maps. */
export function team(count = 1) {
  const editors = syncedEditors(count)
  for (const { editor } of editors) startContainers(editor)
  return editors
}

/** Types words into the open text. A word in angle brackets is a key. */
export function keys(one, script) {
  for (const part of script.split(/(<[^>]+>)/).filter(Boolean)) {
    const { text } = one.editor
    const key = /^<(.+)>$/.exec(part)?.[1]
    const end = text.current.get()?.shape.text.length
    if (!key) one.type(part)
    else if (end === undefined || !text.offerKey(keyFrom(key), { start: end, end })) one.press(key)
  }
  return one
}

export const named = (one, text) => one.shapes.find((shape) => shape.text === text)
export const ofType = (one, type) => one.shapes.filter((shape) => shape.type === type)
export const at = (one, text) => one.middle(named(one, text).id)

export function knob(one, look, index = 0) {
  const { x, y } = knobsOf(one.editor, one.shapes).filter((each) => each.look === look)[index].point
  return [x, y]
}

/** The first table's rows, with a dot for an empty cell and a dash for a gap. */
export const rowsOf = (one) =>
  gridOf(one.board.childrenOf(ofType(one, 'table')[0].id)).map((row) =>
    row.map((cell) => (cell ? cell.text || '.' : '-')).join(' '),
  )

/** A column or a branch, such as `a(b c)`. */
export function treeOf(one, text) {
  const spell = (shape) => {
    const below = laidIn(one.board, shape).map(spell).join(' ')
    return shape.text + (below && `(${below})`)
  }
  return spell(named(one, text))
}

/** The board as a device that has just been given it draws it. */
export function freshly(one) {
  const doc = new Y.Doc()
  Y.applyUpdate(doc, Y.encodeStateAsUpdate(one.doc))
  return new Board(doc, { measure }).all()
}
