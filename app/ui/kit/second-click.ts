const CONTROLS = 'button, a, summary, label, [type=checkbox], [role^=menuitem], [role=option]'
const MILLISECONDS = 400
const PIXELS = { mouse: 6, finger: 24 }

/**
 * Makes a double click on a control one click. By the second, another row or the canvas may lie under the pointer.
 * A control that is meant to be pressed in quick succession, such as Undo, says so with `data-repeats`.
 */
export function ignoreSecondClicks(page: Pick<Window, 'addEventListener'>): void {
  let first: { click: MouseEvent; control: Element } | null = null
  let isSecondPress = false
  const controlOf = ({ target }: Event): Element | null => (target as Element).closest?.(CONTROLS) ?? null

  function swallow(event: Event): void {
    event.preventDefault()
    event.stopImmediatePropagation()
  }

  function pressed(event: PointerEvent): void {
    const isMouse = event.pointerType === 'mouse'
    const control = controlOf(event)
    // The system counts a mouse's clicks, at the speed that its user chose, but only tells at the click.
    isSecondPress =
      !!first &&
      !(isMouse && control) &&
      event.timeStamp - first.click.timeStamp < MILLISECONDS &&
      Math.hypot(event.clientX - first.click.clientX, event.clientY - first.click.clientY) <
        PIXELS[isMouse ? 'mouse' : 'finger']
    if (isSecondPress && !control) swallow(event)
  }

  function clicked(click: MouseEvent): void {
    // A key or a script made it.
    if (click.detail === 0) return
    const control = controlOf(click)
    const isSecond = isSecondPress || (click.detail > 1 && control)
    const isMeant = control === first?.control && control.hasAttribute('data-repeats')
    if (isSecond && !isMeant) swallow(click)
    else first = control && { click, control }
  }

  page.addEventListener('pointerdown', pressed, true)
  page.addEventListener('click', clicked, true)
}
