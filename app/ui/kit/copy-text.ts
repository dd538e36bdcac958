/**
 * Puts text on the clipboard; false if the browser refuses. Call it from a click or key press. It uses the
 * copy command because `navigator.clipboard` is missing on plain http.
 */
export function copyText(text: string, html?: string): boolean {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text)
    if (html) event.clipboardData?.setData('text/html', html)
    event.preventDefault()
    event.stopImmediatePropagation()
  }
  // Safari copies only while something is selected.
  const decoy = document.body.appendChild(document.createElement('span'))
  decoy.className = 'visually-hidden'
  decoy.textContent = '.'
  getSelection()?.selectAllChildren(decoy)
  addEventListener('copy', fill, true)
  const copied = document.execCommand('copy')
  removeEventListener('copy', fill, true)
  decoy.remove()
  return copied
}
