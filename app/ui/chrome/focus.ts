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

/** On the board Tab goes from shape to shape, so the style panel needs a key of its own. */
export function toggleStyleFocus(): void {
  const panel = document.querySelector('[data-style-panel]')
  if (panel?.contains(document.activeElement)) return focusCanvas()
  const first =
    panel?.querySelector<HTMLElement>(':checked') ?? panel?.querySelector<HTMLElement>('input, button')
  first?.focus()
}
