import type * as Y from 'yjs'
import type { Cancel } from '../../../signaling/platform/clock'
import type { TextStore } from '../access/passes'

/** The first part of a pair is a group, whose rows can be read together. */
export type Key = number | string | [group: string, name: string]

/** The type of each table's keys and rows. Rows are bytes or plain records, and a store only keeps them. */
export type Schema = Record<string, { key: Key; value: unknown }>

export interface TableLayout {
  /** The store numbers the rows as they are added, and never uses a number twice. */
  readonly isNumbered?: boolean
  /** The field of each row that repeats its key. */
  readonly keyField?: string
  /** A field that holds a list of strings, by any of which `find` finds the row. */
  readonly listField?: string
}

export interface Layout<S extends Schema> {
  readonly name: string
  readonly version: number
  readonly tables: Readonly<Record<keyof S & string, TableLayout>>
}

/** Lists come in the order of their keys. */
export interface Reader<S extends Schema> {
  get<T extends keyof S & string>(table: T, key: S[T]['key']): Promise<S[T]['value'] | undefined>
  has<T extends keyof S & string>(table: T, key: S[T]['key']): Promise<boolean>
  find<T extends keyof S & string>(table: T, listed: string): Promise<S[T]['value'] | undefined>
  keys<T extends keyof S & string>(table: T, group?: string): Promise<S[T]['key'][]>
  values<T extends keyof S & string>(table: T, group?: string): Promise<S[T]['value'][]>
  entries<T extends keyof S & string>(table: T): Promise<Map<S[T]['key'], S[T]['value']>>
}

export interface Transaction<S extends Schema> extends Reader<S> {
  put<T extends keyof S & string>(table: T, key: S[T]['key'], value: S[T]['value']): Promise<unknown>
  /** Adds a row to a numbered table, and gives its number. */
  add<T extends keyof S & string>(table: T, value: S[T]['value']): Promise<number>
  delete<T extends keyof S & string>(table: T, key: S[T]['key']): Promise<unknown>
  /** Says that nothing more will be asked, so that the writes can land even if the program ends now. */
  finish(): void
}

export interface Database<S extends Schema> extends Reader<S> {
  /**
   * Makes all of a change or none of it. Resolves when it is stored, and rejects with the reason why it is not.
   * `change` may wait for nothing but its own transaction. What `canBeRemade` does not wait for the disk.
   */
  write<Result>(
    tables: (keyof S & string)[],
    change: (transaction: Transaction<S>) => Promise<Result>,
    options?: { readonly canBeRemade?: boolean },
  ): Promise<Result>
  /** Applies the rows of the table `updates` in one remote transaction, whose origin's `source` is `source`. */
  replayLog(doc: Y.Doc, source: object): Promise<void>
  close(): void
}

/** Small texts that are written at once, even as a page closes. Any call may throw. */
export interface Settings extends TextStore {
  /** Hears of changes by other tabs. */
  onChange(listener: () => void): Cancel
}

/** Where a device keeps its boards. Several tabs may use one at a time. */
export interface Store {
  /** Makes the database if it is missing. `onClosed` is called if it is taken away while it is open. */
  open<S extends Schema>(layout: Layout<S>, onClosed?: () => void): Promise<Database<S>>
  delete(name: string): Promise<void>
  readonly settings: Settings
  /** Tells every tab that has one of these rooms open that its stored board or keys have changed. */
  announce(rooms: readonly string[]): void
  onAnnouncement(listener: (rooms: readonly string[]) => void): Cancel
  /** Runs `mergeRows` on another thread, where there is one. Null if that fails. */
  mergeElsewhere?(rows: readonly unknown[]): Promise<Uint8Array | null>
}
