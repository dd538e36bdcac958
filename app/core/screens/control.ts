import type { OpenBoard } from '../open-board'

/** What the kiosk of an adopted screen has to do with the screen's orders. */
export interface ScreenControl {
  /** Goes on to the next board of a loop, or calls `stay` if it cannot. */
  readonly nextBoard: (stay: () => void) => unknown
  /** `endVisit` is called before the screen leaves this board. */
  attach(opened: Pick<OpenBoard, 'sharing' | 'stored'>, endVisit: () => unknown): void
}
