import type { Links } from '../access/address'
import type { Role } from '../../../signaling/protocol/proof'
import { t } from '../language/translate'
import type { SyncState } from '../sync/status'
import type { OpenBoard } from '../open-board'
import { summaryOf, type ShapeSummary } from './shapes'

export interface BoardStatus {
  readonly state: SyncState
  readonly role: Role
  /** Every change so far has reached this device's store. */
  readonly saved: boolean
  readonly peers: { name: string; via: 'direct' | 'relay' }[]
}

/** For kiosk scripts, benchmarks and tests. It has no more rights than the interface. See docs/scripting.md. */
export interface Meshboard {
  /** Resolves when the board is open: on screen in a page, and caught up in Node. */
  readonly ready: Promise<void>
  links(): Links
  status(): BoardStatus
  /** Back to front. */
  shapes(): ShapeSummary[]
  shapeCount(): number
  /** Equal on two devices when they have had the same changes. */
  digest(): string
  importFile(file: File): Promise<void>
  exportFile(format: 'meshboard' | 'excalidraw' | 'svg' | 'png' | 'pdf'): Promise<Blob>
  /** Resolves when the view is painted sharp. */
  zoomToFit(): Promise<void>
  resetLinks(): Promise<void>
}

/** What a script can do only with the help of its platform. */
export type ScriptingPorts = Pick<Meshboard, 'importFile' | 'exportFile' | 'zoomToFit'>

/** An open board, and its platform's part of the interface. */
export type Scripted = OpenBoard & { readonly ports: ScriptingPorts }

function statusOf({ sharing, stored }: OpenBoard): BoardStatus {
  const { state, peers } = sharing.status.get()
  return {
    state,
    role: sharing.access.get().role,
    saved: stored.isSaved.get(),
    peers: peers.flatMap(({ profile, path }) =>
      path === 'direct' || path === 'relay' ? { name: profile?.name ?? '', via: path } : [],
    ),
  }
}

/** It exists before the board is open, so that a script can wait for `ready`. */
export function scriptingApi(opening: Promise<Scripted>): Meshboard {
  let opened: OpenBoard | undefined
  function open(): OpenBoard {
    if (!opened) throw new Error(t('The board is not open yet. Wait for meshboard.ready first.'))
    return opened
  }

  return {
    ready: opening.then((board) => void (opened = board)),
    links: () => open().sharing.links(),
    status: () => statusOf(open()),
    shapes: () => open().board.all().map(summaryOf),
    shapeCount: () => open().board.size,
    digest: () => open().sharing.digest(),
    importFile: async (file) => (await opening).ports.importFile(file),
    exportFile: async (format) => (await opening).ports.exportFile(format),
    zoomToFit: async () => (await opening).ports.zoomToFit(),
    resetLinks: async () => (await opening).sharing.resetLinks([]),
  }
}
