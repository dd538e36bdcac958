import { atom } from 'nanostores'
import { record, string } from 'valibot'
import { browserPorts } from '../../browser/network/ports'
import { browserStore } from '../../browser/storage/store'
import { accessFrom } from '../../core/access/keys'
import { readFragment } from '../../core/access/link'
import { Board } from '../../core/board/board'
import { whenAssetsLoaded } from '../../core/board/drawing/pending-assets'
import { DEFAULT_LOOK } from '../../core/files/export/request'
import { UNWATCHED } from '../../core/files/job'
import { withBoardDatabase } from '../../core/storage/board-database'
import { addressOf } from '../../core/storage/library/board-actions'
import { findBoard, newRecord, type BoardRecord } from '../../core/storage/library/library'
import { readDocument } from '../../core/storage/log/update-log'
import { collectDrawing } from '../../core/walk-up/take-away'
import { measureText, watchFonts } from '../../render/measure'
import { previewOf } from '../files/exporting'
import { remember } from '../kit/remembered'

const NO_PICTURES = { put: async () => '', get: async () => undefined }
/** The room of the board that each code has become here, so that a reload or a second scan makes no second one. */
const received = atom<Record<string, string>>({})

async function ownBoardFor(code: string): Promise<BoardRecord> {
  remember('kiosk.received', received, record(string(), string()))
  const { room } = accessFrom(readFragment(code))
  const known = await findBoard(browserStore, received.get()[room] ?? '')
  if (known) return known
  const surroundings = { network: browserPorts, measure: measureText, onError: console.warn }
  const own = accessFrom(readFragment(await collectDrawing(code, browserStore, surroundings)))
  received.set({ ...received.get(), [room]: own.room })
  return newRecord(own)
}

/** Makes the drawing that the address names a board in this browser, and gives its fragment and a picture of it. */
export async function receiveDrawing(): Promise<{ fragment: string; picture: Blob }> {
  const own = await ownBoardFor(location.hash.slice(1))
  const board = new Board(await withBoardDatabase(browserStore, own.id, readDocument), {
    measure: measureText,
  })
  watchFonts(board)
  await whenAssetsLoaded()
  const excerpt = { title: board.title.get(), shapes: board.all() }
  const picture = await previewOf({ pictures: NO_PICTURES }, excerpt, DEFAULT_LOOK, UNWATCHED)
  return { fragment: addressOf(own).slice(1), picture }
}
