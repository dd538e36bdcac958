import type { Links } from '../core/access/address'
import type { Role } from '../../signaling/protocol/proof'
import type { Shape } from '../core/board/shape'
import { t } from '../core/language/translate'
import type { SyncState } from '../core/sync/status'
import type { OpenBoard } from './open-board'

export interface ShapeSummary extends Pick<Shape, 'id' | 'type' | 'x' | 'y' | 'width' | 'height'> {
  readonly text?: string
}

export interface BoardStatus {
  readonly state: SyncState
  readonly role: Role
  /** Every change so far has reached IndexedDB. */
  readonly saved: boolean
  readonly peers: { name: string; via: 'direct' | 'relay' }[]
}

/** For kiosk scripts, benchmarks and tests. It has no more rights than the interface. See docs/scripting.md. */
export interface Meshboard {
  /** Resolves when the stored board is on screen. */
  readonly ready: Promise<void>
  links(): Links
  status(): BoardStatus
  /** Back to front. */
  shapes(): ShapeSummary[]
  shapeCount(): number
  /** Equal on two devices exactly when their boards are equal. */
  digest(): string
  importFile(file: File): Promise<void>
  exportFile(format: 'meshboard' | 'excalidraw' | 'svg' | 'png' | 'pdf'): Promise<Blob>
  /** Resolves when the view is painted sharp. */
  zoomToFit(): Promise<void>
  resetLinks(): Promise<void>
}

declare global {
  interface Window {
    meshboard: Meshboard
  }
}

function summaryOf({ id, type, x, y, width, height, text }: Shape): ShapeSummary {
  return { id, type, x, y, width, height, ...(text && { text }) }
}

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
export function scriptingApi(opening: Promise<OpenBoard>): Meshboard {
  let opened: OpenBoard | undefined
  function open(): OpenBoard {
    if (!opened) throw new Error(t('The board is not open yet. Wait for meshboard.ready first.'))
    return opened
  }

  return {
    ready: opening.then((board) => void (opened = board)),
    links: () => open().sharing.links(),
    status: () => statusOf(open()),
    shapes: () => open().editor.board.all().map(summaryOf),
    shapeCount: () => open().editor.board.size,
    digest: () => open().sharing.digest(),
    importFile: async (file) => (await opening).files.importFile(file),
    exportFile: async (format) => (await opening).files.exportFile(format),
    async zoomToFit() {
      const { editor, whenSharp } = await opening
      editor.view.jumpTo(editor.view.fitting())
      await whenSharp()
    },
    resetLinks: async () => (await opening).sharing.resetLinks([]),
  }
}
