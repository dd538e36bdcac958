import type * as Y from 'yjs'
import { entryItem, nextClock } from '../../yjs/items'
import { listOf, recordWith } from './field'
import type { Stamp, Stamps } from './stamps'

/** How far an edit of several batches has come. */
export interface Progress {
  readonly done: number
  readonly total: number
  /** The clocks between which its tab wrote the batches that made new shapes. */
  readonly spans: readonly (readonly [from: number, to: number])[]
}

/** An edit of several batches whose last batch is not in the document. It is under way, or was cut short. */
export interface UnfinishedEdit extends Progress {
  readonly key: string
  readonly client: number
  readonly by: Stamp | undefined
}

const ROLL_BACK = 'rolledBack'

const isProgress = recordWith({
  done: Number.isSafeInteger,
  total: Number.isSafeInteger,
  spans: listOf(listOf(Number.isSafeInteger, 2, 2), 0, 1000),
}) as (value: unknown) => value is Progress

const unfinishedOf = (doc: Y.Doc): Y.Map<unknown> => doc.getMap('unfinished')

function keysChanged({ changed }: Y.Transaction, map: unknown): (string | null)[] {
  return [...changed].flatMap(([type, keys]) => (type === map ? [...keys] : []))
}

export const beginsRollBack = (transaction: Y.Transaction): boolean =>
  keysChanged(transaction, transaction.doc.getMap('meta')).includes(ROLL_BACK)

export function beginsLargeEdit(transaction: Y.Transaction): boolean {
  const { doc, beforeState } = transaction
  return unfinishedOf(doc).has(`${doc.clientID} ${beforeState.get(doc.clientID) ?? 0}`)
}

/**
 * The marks that large edits leave in a document. Each is written in the same transaction as the change that it
 * describes, so no crash and no peer can see one without the other. Undo leaves them alone.
 */
export class LargeEdits {
  readonly map: Y.Map<unknown>

  constructor(
    private readonly doc: Y.Doc,
    private readonly stamps: Stamps,
  ) {
    this.map = unfinishedOf(doc)
  }

  /** The key for an edit that begins with this tab's next write. */
  nextKey(): string {
    return `${this.doc.clientID} ${nextClock(this.doc)}`
  }

  /** Null says that the edit is finished, or given up. */
  note(key: string, progress: Progress | null): void {
    if (progress) this.map.set(key, progress)
    else this.map.delete(key)
  }

  unfinished(): UnfinishedEdit[] {
    return [...this.map].flatMap(([key, progress]) => {
      const item = entryItem(this.map, key)
      if (!item || !isProgress(progress)) return []
      return { ...progress, key, client: item.client, by: this.stamps.of(item) }
    })
  }

  /** Whether an unfinished edit made a shape. */
  hasMade({ client, spans }: UnfinishedEdit, id: string): boolean {
    const item = entryItem(this.doc.getMap('shapes'), id)
    return item?.client === client && spans.some(([from, to]) => item.clock >= from && item.clock < to)
  }

  noteRollBack(): void {
    this.doc.getMap('meta').set(ROLL_BACK, true)
  }

  /** Who last rolled the board back to a version. */
  lastRollBack(): Stamp | undefined {
    const item = entryItem(this.doc.getMap('meta'), ROLL_BACK)
    return item && this.stamps.of(item)
  }
}
