import { shortcutsFor } from '../../editor/input/shortcuts'
import { keyInputOf } from '../canvas/modifiers'
import type { Held } from './held-keys'

type Field = HTMLInputElement | HTMLTextAreaElement

const TABBABLE = 'a[href], button, input, select, textarea, [tabindex]'

const isField = (element: Element): element is Field =>
  (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) &&
  !/^(radio|checkbox|range|color|button|submit)$/.test(element.type)

/** No newer call edits a field with the input events and the undo history of real typing. */
const edit = (command: string, text?: string): unknown => document.execCommand(command, false, text)

function tab(from: Element, by: number): void {
  const stops = [
    ...(from.closest('[role=dialog]') ?? document).querySelectorAll<HTMLElement>(TABBABLE),
  ].filter((stop) => stop.tabIndex >= 0 && !stop.matches(':disabled') && stop.getClientRects().length > 0)
  const at = stops.findIndex((stop) => stop === from)
  stops.at((Math.max(at, by < 0 ? 0 : -1) + by) % stops.length)?.focus()
}

function editField(field: Field, shortcut: string): void {
  const { selectionStart: start, selectionEnd: end, value } = field
  if (shortcut === 'Backspace') edit('delete')
  else if (shortcut === 'Delete') edit('forwardDelete')
  else if (shortcut === 'Mod+A') field.select()
  else if (shortcut === 'Mod+Z') edit('undo')
  else if (shortcut.endsWith('Enter') && field instanceof HTMLTextAreaElement) edit('insertText', '\n')
  else if (shortcut === 'Enter') field.form?.requestSubmit()
  else if (start !== null && end !== null) {
    const step = start === end ? 1 : 0
    const caret = {
      ArrowLeft: Math.max(0, start - step),
      ArrowRight: end + step,
      Home: 0,
      End: value.length,
    }[shortcut]
    if (caret !== undefined) field.setSelectionRange(caret, caret)
  }
}

/** What a browser does with a real key that the page leaves alone. */
function actOn(event: KeyboardEvent): void {
  const target = document.activeElement ?? document.body
  const input = keyInputOf(event)
  if (input.key === 'Tab') tab(target, input.shift ? -1 : 1)
  else if ((isField(target) || target.matches('[role=textbox]')) && /^.$/u.test(input.key) && !input.mod)
    edit('insertText', input.key)
  else if (isField(target)) editField(target, shortcutsFor(input)[0] ?? '')
  else if (target instanceof HTMLElement && target.matches('button, input') && /^( |Enter)$/.test(input.key))
    target.click()
}

/** Gives a key or pasted text that was held back to whatever has the focus now. */
export function replay(held: Held): void {
  if (typeof held === 'string') return void edit('insertText', held)
  const { key, code, shiftKey, ctrlKey, altKey, metaKey } = held
  const modifiers = {
    shiftKey,
    ctrlKey,
    altKey,
    metaKey,
    modifierAltGraph: held.getModifierState('AltGraph'),
  }
  const send = (type: string): boolean =>
    (document.activeElement ?? document.body).dispatchEvent(
      new KeyboardEvent(type, { key, code, ...modifiers, bubbles: true, cancelable: true }),
    )
  if (send('keydown')) actOn(held)
  send('keyup')
}
