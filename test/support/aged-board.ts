import { randomBytes } from '@noble/hashes/utils.js'
import { create, int32, oneOf, uint32, word } from 'lib0/prng'
import * as Y from 'yjs'
import { sealEnvelope } from '../../app/core/access/envelope'
import { newBoardAccess } from '../../app/core/access/keys'
import { Board } from '../../app/core/board/board'
import { recordOf } from '../../app/core/board/document/record'
import { writeMessage } from '../../app/core/sync/peers/peer-message'
import { Digest } from '../../app/core/yjs/digest'
import { estimateWidth } from '../support/estimate-width'

const HOUR = 3600_000
const NAMES = ['Ana', 'Benedikt', 'Chiara', 'Dmitri', 'Emeka', 'Farah', 'Guillermo', 'Haruka']

/** A board of notes and boxes, and visits to it. Each visit is a new Yjs client that makes one to three small edits. */
export function agedBoard(shapes: number, seed = 1) {
  const random = create(seed)
  const doc = new Y.Doc()
  doc.clientID = uint32(random, 0, 2 ** 32 - 1)
  let [name, at] = [NAMES[0], 1.8e12]
  const author = () => ({ device: name.padEnd(12, 'x'), name, at })
  const board = new Board(doc, { measure: estimateWidth, author })
  const place = () => ({ x: int32(random, 0, 6000), y: int32(random, 0, 4000) })
  const words = (count) => Array.from({ length: count }, () => word(random, 2, 8)).join(' ')
  let made = 0
  const shape = () => ({
    id: word(random, 10, 10),
    type: made++ % 2 ? 'note' : 'rectangle',
    ...place(),
    width: 200,
    height: 200,
    text: words(4),
  })
  board.edit((edit) => edit.add(Array.from({ length: shapes }, shape)))
  const ids = board.all().map(({ id }) => id)

  function editOnce(edit) {
    const index = int32(random, 0, shapes - 1)
    const [id, choice] = [ids[index], int32(random, 0, 9)]
    if (choice < 5) edit.update(id, place())
    else if (choice < 7) edit.update(id, { fill: oneOf(random, ['red', 'green', 'blue']) })
    else if (choice < 9) edit.update(id, { text: `${board.get(id).text} ${words(1)}` })
    else {
      edit.remove([id])
      ids[index] = edit.add([shape()])[0]
    }
  }

  return {
    doc,
    board,
    visit(count = 1) {
      for (let visit = 0; visit < count; visit++) {
        doc.clientID = uint32(random, 0, 2 ** 32 - 1)
        name = oneOf(random, NAMES)
        at += 4 * HOUR
        for (let left = int32(random, 1, 3); left > 0; left--) board.edit(editOnce, { isUndoable: false })
      }
    },
    /** The same shapes in a new document, as opening its file gives. */
    freshCopy() {
      const fresh = new Board(new Y.Doc(), { measure: estimateWidth, author })
      fresh.doc.clientID = uint32(random, 0, 2 ** 32 - 1)
      fresh.edit((edit) => edit.add(board.all().map((one) => ({ ...recordOf(one), id: one.id }))))
      return fresh.doc
    },
  }
}

/** The size of the envelope that a newcomer is sent, and of the question that someone who has the board asks. */
export function bytesOf(doc: Y.Doc) {
  const whole = { kind: 'whole', update: Y.encodeStateAsUpdate(doc) } as const
  return {
    download: sealEnvelope(newBoardAccess(randomBytes), whole, randomBytes).length,
    ask: writeMessage({ type: 'ask', have: new Digest(doc).have(false), others: ['0'.repeat(32)] }).length,
  }
}
