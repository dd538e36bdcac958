import { atom, type ReadableAtom } from 'nanostores'
import type { Editor } from '../editor/editor'
import type { Idle } from './idle'
import type { Visit } from './visit'

const COUNTDOWN_MILLISECONDS = 15_000

/** Until someone comes, all of the board stays in view and clear of the welcome, whatever the team adds. */
export function fitWhileWaiting({ board, view }: Editor, isWaiting: ReadableAtom<boolean>): void {
  function fit(): void {
    if (isWaiting.get() && board.size > 0) view.jumpTo(view.fitting())
  }
  board.onChange((_, local) => local || fit())
  view.free.subscribe(fit)
}

/** Starts the board afresh when nobody has used it for a while. `countdown` is the time that one starts from, or null. */
export function resetWhenIdle(
  editor: Editor,
  visit: Visit,
  idle: Idle,
  milliseconds: number,
  onReset: (wasUsed: boolean) => void,
): { countdown: ReadableAtom<number | null>; reset(): void } {
  const { board, view, pointers, text, selection, styles, preferences, tool, editable } = editor
  const first = { styles: styles.memory.get(), preferences: preferences.get() }
  const warning = Math.min(COUNTDOWN_MILLISECONDS, milliseconds / 2)
  const countdown = atom<number | null>(null)
  let isResetting = false

  function reset(): void {
    isResetting = true
    pointers.interrupt()
    text.finish()
    const wasUsed = visit.hasChanges
    if (wasUsed) visit.takeBack()
    selection.clear()
    styles.memory.set(first.styles)
    preferences.set(first.preferences)
    if (editable.get()) tool.set('pen')
    view.jumpTo(view.fitting())
    countdown.set(null)
    isResetting = false
    onReset(wasUsed)
  }

  board.onChange((_, local) => local && !isResetting && idle.touch())
  idle
    .lasting(milliseconds - warning)
    .listen((isIdle) => countdown.set(isIdle && visit.hasChanges ? warning : null))
  idle.lasting(milliseconds).listen((isIdle) => isIdle && reset())
  return { countdown, reset }
}
