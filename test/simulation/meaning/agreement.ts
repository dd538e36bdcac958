import assert from 'node:assert/strict'
import * as Y from 'yjs'
import { Board } from '../../../app/core/board/board'

export const NOTE = { type: 'note', x: 0, y: 0, width: 200, height: 200 }

/** Checks that members show the same shapes as someone who opens the first one's document afresh. */
export function checkAgreement(members) {
  const [{ doc, board }] = members
  const reopened = new Y.Doc()
  Y.applyUpdate(reopened, Y.encodeStateAsUpdate(doc))
  const fresh = new Board(reopened, { measure: board.measure, readOnly: true })
  for (const { board, name } of members) {
    try {
      assert.deepEqual(board.all(), fresh.all())
    } catch (cause) {
      throw new Error(`${name} shows other shapes than a fresh reader: ${cause.message}`, { cause })
    }
  }
  for (const { id, type, width, height, text, fontSize } of fresh.all()) {
    if (type !== 'note' || width !== NOTE.width) continue
    assert.equal(
      height,
      fresh.preview({ ...NOTE, text, fontSize }).height,
      `${id} is not the size that its text needs`,
    )
  }
}

/** Calls back if a viewer's document makes a change of its own. */
export function watchViewer({ doc, board }, onChange) {
  if (board.readOnly) doc.on('update', (_update, _origin, _doc, { local }) => local && onChange())
}
