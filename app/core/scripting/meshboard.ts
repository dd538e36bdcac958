import type { Links } from '../access/address'
import type { Role } from '../../../signaling/protocol/proof'
import type { Format } from '../files/export/request'
import { t } from '../language/translate'
import type { SyncState } from '../sync/status'
import type { OpenBoard } from '../open-board'
import { boardDigest } from '../sharing/board-digest'
import type { Editing } from './editing'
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
export interface Meshboard extends Editing {
  /** Resolves when the board is open: on screen in a page, and caught up in Node. */
  readonly ready: Promise<void>
  links(): Links
  status(): BoardStatus
  /** Back to front. */
  shapes(): ShapeSummary[]
  shapeCount(): number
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

function required<Part>(part: Part | undefined): Part {
  if (!part) throw new Error(t('The board is not open yet. Wait for meshboard.ready first.'))
  return part
}

/** It exists before the board is open, so that a script can wait for `ready`. */
export function scriptingApi(opening: Promise<Scripted>): Meshboard {
  let opened: OpenBoard | undefined
  let editing: Editing | undefined
  let ready: Promise<void> | undefined
  opening.then(
    (board) => (opened = board),
    () => {},
  )

  async function whenOpen(): Promise<Scripted> {
    const scripted = await opening
    scripted.board.pace.catchUp()
    return scripted
  }

  // Only scripts ask for `ready`, so a person's page does without this code.
  async function whenReady(): Promise<void> {
    const [board, { editingOf }] = await Promise.all([opening, import('./editing')])
    ;[editing] = await Promise.all([editingOf(board), board.ports.equip?.()])
  }

  /** A script sees a large change even before the screen does. */
  function upToDate(): OpenBoard {
    opened?.board.pace.catchUp()
    return required(opened)
  }

  return {
    get ready() {
      return (ready ??= whenReady())
    },
    links: () => required(opened).sharing.links(),
    status: () => statusOf(required(opened)),
    shapes() {
      const { board } = upToDate()
      return board.all().flatMap((shape) => (isInTable(shape) ? [] : summaryOf(board, shape)))
    },
    shapeCount: () => upToDate().board.count((shape) => !isInTable(shape)),
    add: (shapes) => required(editing).add(shapes),
    update: (id, patch) => required(editing).update(id, patch),
    remove: (ids) => required(editing).remove(ids),
    onChange: (listener) => required(editing).onChange(listener),
    share: async () => (await whenOpen()).sharing.share(),
    digest: () => boardDigest(required(opened)),
    importFile: async (file) => (await whenOpen()).ports.importFile(file),
    exportFile: async (format) => (await whenOpen()).ports.exportFile(format),
    zoomToFit: async () => (await whenOpen()).ports.zoomToFit(),
    resetLinks: async () => (await opening).sharing.resetLinks([]),
  }
}
