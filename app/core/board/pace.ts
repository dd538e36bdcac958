import type { Prepared } from './settled-shapes'

/**
 * When a board's shapes follow its document. Until they do, the board is as it was before the change, whole. It is
 * never more than one transaction behind, and catches up before it is edited.
 */
export interface Pace {
  readonly isBehind?: boolean
  /** Is handed each change: the way to show it, and the shapes that it may have touched. */
  follow(show: (prepared?: Prepared) => void, ids: ReadonlySet<string>, local: boolean): void
  /** Lets the edit that `work` makes be shown later. What has to see its result goes in `whenShown`. */
  gradually(work: () => unknown): void
  whenShown(work: () => void): void
  catchUp(): void
}

const run = (work: () => unknown): void => void work()

/** Every change is shown as its transaction ends. A page replaces this with a `Pacer`. */
export const AT_ONCE: Pace = { follow: run, gradually: run, whenShown: run, catchUp() {} }
