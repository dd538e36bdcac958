import type { Links } from '../access/address'
import type { Role } from '../../../signaling/protocol/proof'
import { guestRules, type Board } from '../board/board'
import { arrangedForms } from '../board/kinds/arranged'
import type { Format } from '../files/export/request'
import { t } from '../language/translate'
import type { SyncState } from '../sync/status'
import type { OpenBoard } from '../open-board'
import { ChangeFeed, type Change } from './changes'
import { addShapes, tableCells, removeShapes, updateShape, type NewShape, type ReadMarkdown } from './edits'
import { isInTable, summaryOf, type ShapeSummary } from './shapes'

export interface BoardStatus {
  readonly state: SyncState
  readonly role: Role
  /** Every change so far, and every picture that the board shows, has reached this device's store. */
  readonly saved: boolean
  /** The server holds every change and picture that this device has. */
  readonly held: boolean
  readonly peers: { name: string; via: 'direct' | 'relay' }[]
}

/** For kiosk scripts, benchmarks and tests. It has no more rights than the interface. See docs/reference/scripting.md. */
export interface Meshboard {
  /** Resolves when the board is open: on screen in a page, and caught up in Node. */
  readonly ready: Promise<void>
  links(): Links
  status(): BoardStatus
  /** Back to front. */
  shapes(): ShapeSummary[]
  shapeCount(): number
  /** One undo step. Gives the ids. A bad field throws an error that names it, and nothing changes. */
  add(shapes: NewShape[]): string[]
  update(id: string, patch: Partial<NewShape>): void
  remove(ids: string[]): void
  /** Gives a function that stops listening. */
  onChange(listener: (change: Change) => void): () => void
  /** Marks the board as shared, as copying its link does. Resolves once the server holds it, or rejects with the cause. */
  share(): Promise<void>
  /** Equal on two devices when they have had the same changes. */
  digest(): string
  importFile(file: File): Promise<void>
  exportFile(format: Format): Promise<Blob>
  /** Resolves when the view is painted sharp. */
  zoomToFit(): Promise<void>
  resetLinks(): Promise<void>
}

/** What a script can do only with the help of its platform. */
export type ScriptingPorts = Pick<Meshboard, 'importFile' | 'exportFile' | 'zoomToFit'> & {
  /** Fetches what a new board's first screen does without, so that a script never has to wait for it later. */
  equip?(): Promise<void>
}

/** An open board, and its platform's part of the interface. */
export type Scripted = OpenBoard & { readonly ports: ScriptingPorts }

function statusOf({ sharing, stored }: OpenBoard): BoardStatus {
  const { state, peers, hold } = sharing.status.get()
  return {
    state,
    role: sharing.access.get().role,
    saved: stored.isSavedWithPictures.get(),
    held: hold.name === 'held',
    peers: peers.flatMap(({ profile, path }) =>
      path === 'direct' || path === 'relay' ? { name: profile?.name ?? '', via: path } : [],
    ),
  }
}

/** It exists before the board is open, so that a script can wait for `ready`. */
export function scriptingApi(opening: Promise<Scripted>): Meshboard {
  let opened: OpenBoard | undefined
  let ready: Promise<void> | undefined
  let readMarkdown: ReadMarkdown = () => {
    throw new Error(t('Markdown cannot be read yet. Wait for meshboard.ready first.'))
  }
  const feed = new ChangeFeed()
  const isOpen = opening.then((board) => void (opened = board))
  isOpen.catch(() => {})

  function whenReady(): Promise<void> {
    // Only scripts need the parser, so a person's first load does without it. All else works if it cannot be fetched.
    const parser = import('../board/text/markdown-reader').then(
      (loaded) => (readMarkdown = loaded.readMarkdown),
      console.warn,
    )
    return Promise.all([parser, arrangedForms.fetch(), tableCells.fetch(), guestRules.fetch()])
      .then(() => isOpen)
      .then(async () => (await opening).ports.equip?.())
  }

  function open(): OpenBoard {
    if (!opened) throw new Error(t('The board is not open yet. Wait for meshboard.ready first.'))
    return opened
  }

  function editing<Result>(change: (board: Board) => Result): Result {
    const result = change(open().board)
    feed.deliver()
    return result
  }

  return {
    get ready() {
      return (ready ??= whenReady())
    },
    links: () => open().sharing.links(),
    status: () => statusOf(open()),
    shapes() {
      const { board } = open()
      return board.all().flatMap((shape) => (isInTable(shape) ? [] : summaryOf(board, shape)))
    },
    shapeCount: () => open().board.count((shape) => !isInTable(shape)),
    add: (shapes) => editing((board) => addShapes(board, shapes, readMarkdown)),
    update: (id, patch) => editing((board) => updateShape(board, id, patch, readMarkdown)),
    remove: (ids) => editing((board) => removeShapes(board, ids)),
    onChange: (listener) => feed.listen(open().board, listener),
    share: async () => (await opening).sharing.share(),
    digest: () => open().sharing.digest(),
    importFile: async (file) => (await opening).ports.importFile(file),
    exportFile: async (format) => (await opening).ports.exportFile(format),
    zoomToFit: async () => (await opening).ports.zoomToFit(),
    resetLinks: async () => (await opening).sharing.resetLinks([]),
  }
}
