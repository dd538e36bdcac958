import type { Editor } from '../../editor/editor'
import type { KeyInput } from '../../editor/input/events'
import { loadForInput } from '../kit/on-demand'
import { isForControl, keyInputOf, modifiersOf } from './modifiers'

const MODIFIER_KEYS = ['Shift', 'Alt', 'Control', 'Meta']

/** Feeds the page's keys to the editor, and commits a gesture when the page goes away. */
export function listenToKeys(
  canvas: HTMLElement,
  { commands, pointers, text }: Editor,
  signal: AbortSignal,
): void {
  async function pressLater(key: KeyInput, isOnCanvas: boolean): Promise<void> {
    if (await loadForInput(() => commands.complete().then(() => true), 'popup'))
      commands.press(key, isOnCanvas)
  }

  function onKey(event: KeyboardEvent): void {
    const isDown = event.type === 'keydown'
    if (MODIFIER_KEYS.includes(event.key)) return pointers.modifiersChanged(modifiersOf(event))
    if (event.key === ' ' && !isDown) return pointers.spaceHeld.set(false)
    if (!isDown || event.defaultPrevented || isForControl(event)) return
    // After a click on a style, typing goes on in the open text. Backspace must not delete its shape.
    const types = /^(.|Backspace|Delete|Dead|Process)$/u.test(event.key) && !modifiersOf(event).mod
    if (types && text.current.get())
      return canvas.querySelector<HTMLElement>('textarea, [role=textbox]')?.focus({ preventScroll: true })
    const isOnCanvas = event.target === canvas || event.target === document.body
    const key = keyInputOf(event)
    // Space presses a button that was reached by keyboard, but not one that was merely clicked.
    if (event.key === ' ' && (isOnCanvas || canvas.matches(':hover'))) pointers.spaceHeld.set(true)
    else if (commands.mayComeLater(key, isOnCanvas)) void pressLater(key, isOnCanvas)
    else if (!commands.press(key, isOnCanvas || event.key === 'Escape')) return
    event.preventDefault()
  }

  addEventListener('keydown', onKey, { signal })
  addEventListener('keyup', onKey, { signal })
  addEventListener('blur', () => pointers.spaceHeld.set(false), { signal })
  // Ahead of the listener that asks whether everything is saved.
  for (const type of ['beforeunload', 'pagehide'])
    addEventListener(type, () => pointers.interrupt(), { signal, capture: true })
  document.addEventListener('visibilitychange', () => document.hidden && pointers.interrupt(), { signal })
}
