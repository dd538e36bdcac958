import type { Standing } from '../../core/visits/standing'

/** The boards that are open, by id. */
export type OpenBoards = ReadonlyMap<string, Standing>

/** All that the worker needs from its page. It is sent again with each change, and with each beat. */
export interface ToWorker {
  readonly base: string
  readonly open: OpenBoards
  /** A worker has no `localStorage`, so it gets a copy. */
  readonly settings?: Readonly<Record<string, string>>
}

export type FromWorker =
  | { readonly type: 'beat' | 'failed' }
  | { readonly type: 'setting'; readonly key: string; readonly value: string | null }
