/** Starts a popup on its control marked `data-autofocus`, or else on the sheet, so that no button is lit up. */
export function focusFirst(opening: Event, sheet: HTMLElement | null): void {
  opening.preventDefault()
  const first = sheet?.querySelector<HTMLElement>('[data-autofocus]') ?? sheet
  first?.focus()
}
