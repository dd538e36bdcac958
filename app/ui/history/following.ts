import { atom, onMount, type ReadableAtom } from 'nanostores'
import type * as Y from 'yjs'

const LEAST_REST_MILLISECONDS = 100
/** A long list is read less often, so that it takes only a small share of the time. */
const REST_PER_WORK = 20

/** What `read` gives, read again a moment after the document changes for as long as anyone listens. */
export function following<Value>(doc: Y.Doc, read: () => Value): ReadableAtom<Value> {
  const value = atom(read())
  let rest = LEAST_REST_MILLISECONDS
  let timer: number | undefined

  function refresh(): void {
    const startedAt = performance.now()
    timer = undefined
    value.set(read())
    rest = Math.max(LEAST_REST_MILLISECONDS, REST_PER_WORK * (performance.now() - startedAt))
  }

  onMount(value, () => {
    const soon = (): void => void (timer ??= window.setTimeout(refresh, rest))
    doc.on('update', soon)
    return () => {
      doc.off('update', soon)
      clearTimeout(timer)
    }
  })
  return value
}
