import { equalityDeep } from 'lib0/function'
import type { Board } from '../board/board'
import { recordOf } from '../board/document/record'
import type { ShapeChange } from '../board/shape-index'
import { isInTable } from './shapes'

export interface Change {
  readonly added: string[]
  readonly updated: string[]
  readonly removed: string[]
  /** It was made here. */
  readonly local: boolean
}

function changeFrom(changes: readonly ShapeChange[], local: boolean): Change {
  const [added, updated, removed] = [new Set<string>(), new Set<string>(), new Set<string>()]
  for (const { before, after } of changes) {
    const shape = after ?? before
    // Whatever leans on a changed shape is read again, and is often just as it was.
    if (!shape || (before && after && equalityDeep(recordOf(before), recordOf(after)))) continue
    if (isInTable(shape)) updated.add(shape.frame ?? '')
    else (before && after ? updated : after ? added : removed).add(shape.id)
  }
  const stayed = [...updated].filter((id) => !added.has(id) && !removed.has(id))
  return { added: [...added], updated: stayed, removed: [...removed], local }
}

/** Tells scripts of changes once their transaction is over, so that a listener can edit in turn, or fail, safely. */
export class ChangeFeed {
  private readonly due: (() => void)[] = []
  private isDelivering = false
  private readonly listening = new Set<() => void>()

  get isHeard(): boolean {
    return this.listening.size > 0
  }

  listen(board: Board, listener: (change: Change) => void): () => void {
    const stop = board.onChange((changes, local) => {
      const change = changeFrom(changes, local)
      if (change.added.length + change.updated.length + change.removed.length === 0) return
      this.due.push(() => this.listening.has(stop) && listener(change))
      queueMicrotask(() => this.deliver())
    })
    this.listening.add(stop)
    return () => {
      this.listening.delete(stop)
      stop()
    }
  }

  deliver(): void {
    if (this.isDelivering) return
    this.isDelivering = true
    for (let call = this.due.shift(); call; call = this.due.shift()) {
      try {
        call()
      } catch (error) {
        console.error(error)
      }
    }
    this.isDelivering = false
  }
}
