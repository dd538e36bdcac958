import { atom, onMount, type ReadableAtom } from 'nanostores'
import type { Board } from '../../core/board/board'

const LEAST_REST_MILLISECONDS = 100
/** A long list is read less often, so that it takes only a small share of the time. */
const REST_PER_WORK = 20

/** What `read` gives, read again a moment after the document changes for as long as anyone listens. */
export function following<Value>(
  board: Pick<Board, 'onTransaction'>,
  read: () => Value,
): ReadableAtom<Value> {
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
    const stop = board.onTransaction(soon)
    return () => {
      stop()
      clearTimeout(timer)
    }
  })
  return value
}
