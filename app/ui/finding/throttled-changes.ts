import type { Board } from '../../core/board/board'

/** Calls back a while after the board changes, once for all the changes in that while. Returns a way to stop. */
export function onChangeThrottled(
  board: Pick<Board, 'onChange'>,
  milliseconds: number,
  callback: () => void,
): () => void {
  let timer: number | undefined
  const unsubscribe = board.onChange(() => {
    timer ??= window.setTimeout(() => {
      timer = undefined
      callback()
    }, milliseconds)
  })
  return () => {
    unsubscribe()
    clearTimeout(timer)
  }
}
