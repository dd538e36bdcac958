import { atom } from 'nanostores'
import { loadForInput } from '../kit/on-demand'

const canvas = (): HTMLElement | null => document.getElementById('canvas')

/** Gives the keyboard to the board, unless it is there already or in the text being typed on it. */
export function focusCanvas(): void {
  if (!document.activeElement?.closest('#canvas, textarea')) canvas()?.focus({ preventScroll: true })
}

/** A click on a button leaves the keyboard with the board, so that typing, Space and the arrows go on working. */
export function keepFocusOnCanvas(chrome: HTMLElement): void {
  chrome.addEventListener('mousedown', (event) => {
    if (!(event.target as Element).closest('button, [type=radio], [type=checkbox]')) return
    event.preventDefault()
    focusCanvas()
  })
}

/** Selects all that a text field holds, ready to be typed over. */
export function focusField(id: string): void {
  const field = document.getElementById(id) as HTMLInputElement | null
  field?.focus()
  field?.select()
}

const styleBar = atom<HTMLElement | null>(null)

/** Attach it to the bar by the selection, or to a tool's options. One of them shows at a time. */
export function isStyleBar(bar: HTMLElement): () => void {
  styleBar.set(bar)
  return () => void (styleBar.get() === bar && styleBar.set(null))
}

/** Puts the focus on what is chosen among some controls, or else on the first. */
export function focusChoice(controls: HTMLElement): void {
  const chosen = controls.querySelector<HTMLElement>(':checked:enabled, [aria-pressed=true]')
  ;(chosen ?? controls.querySelector<HTMLElement>('input, button:enabled'))?.focus()
}

/** On the board Tab goes from shape to shape, so the style bar needs a key of its own. The bar may still be loading. */
export async function toggleStyleFocus(): Promise<void> {
  if (styleBar.get()?.contains(document.activeElement)) return focusCanvas()
  const whenShown = (): Promise<HTMLElement | null> =>
    new Promise((resolve) => {
      const stop = styleBar.listen((bar) => (stop(), resolve(bar)))
    })
  const bar = styleBar.get() ?? (await loadForInput(whenShown, 'popup'))
  if (bar) focusChoice(bar)
}
