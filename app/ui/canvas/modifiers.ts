import type { KeyInput, Modifiers } from '../../editor/input/events'

export function modifiersOf(event: KeyboardEvent | MouseEvent): Modifiers {
  // Windows reports AltGr, which types symbols, as Ctrl and Alt.
  const typesSymbol = event.getModifierState('AltGraph')
  return {
    shift: event.shiftKey,
    alt: event.altKey && !typesSymbol,
    mod: (event.ctrlKey || event.metaKey) && !typesSymbol,
  }
}

export const keyInputOf = (event: KeyboardEvent): KeyInput => ({
  key: event.key,
  // With AltGr a key means only what it types.
  code: event.getModifierState('AltGraph') ? '' : event.code,
  ...modifiersOf(event),
})

/** Whether an event is meant for a field, menu or dialog, and not for the board. */
export function isForControl({ target }: Event): boolean {
  const controls =
    'input:not([type=range], [type=radio], [type=checkbox], [type=color]), textarea, [data-typing], select, dialog, [role=dialog], [role=alertdialog], [role=menu]'
  return target instanceof Element && target.closest(controls) !== null
}
