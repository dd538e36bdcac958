import type { Board } from '../../core/board/board'
import type { Editor } from '../../editor/editor'
import type { Pictures } from '../../core/files/drawing'

/** What importing and exporting need from the rest of the app. */
export interface FilePorts {
  readonly editor: Editor
  readonly pictures: Pictures
  /** Makes a board, has it filled, saves it and goes there. */
  openAsNewBoard(fill: (board: Board, put: Pictures['put']) => Promise<void>): Promise<void>
}
