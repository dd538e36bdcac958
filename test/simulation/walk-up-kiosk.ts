import * as Y from 'yjs'
import { withBoardDatabase } from '../../app/core/storage/board-database'
import { Draft } from '../../app/core/walk-up/draft'
import { Visit } from '../../app/kiosk/visit'

/** What a kiosk's page makes of a member's board. `reset` takes the visit back and loads the page again, as it does. */
export function walkUpAt(world, member, interrupted?) {
  const draft = new Draft(member.opened, interrupted)
  const visit = new Visit(draft.board, member.device.subject)
  async function reset() {
    visit.takeBack()
    await world.pass(200)
    await member.reload()
    return walkUpAt(world, member)
  }
  return { draft, board: draft.board, visit, reset }
}

export const addNote = (board, text, x = 0) =>
  board.edit((edit) => edit.add([{ type: 'note', x, y: 0, width: 200, height: 200, text }]))[0]

const sizeOf = (value) =>
  value?.byteLength ??
  (value && typeof value === 'object'
    ? Object.values(value).reduce((sum, part) => sum + sizeOf(part), 0)
    : String(value).length)

/** The bytes of a member's document, and of its board's database. */
export async function footprintOf({ doc, store, opened }) {
  const rows = await withBoardDatabase(store, opened.stored.record.get().id, (database) =>
    Promise.all(
      ['updates', 'envelopes', 'versions', 'versionContents'].map((table) => database.values(table)),
    ),
  )
  return { document: Y.encodeStateAsUpdate(doc).length, stored: sizeOf(rows) }
}
