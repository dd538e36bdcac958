/** What browsers give as the code of a key that an input method has taken. */
const INPUT_METHOD_KEY = 229

/**
 * Hides the keys that compose a word from every handler on the page, so that no text field has to check for itself.
 * Safari ends a composition before it reports the Enter that confirmed it, and then only the code tells.
 */
export function leaveKeysToInputMethod(): void {
  addEventListener(
    'keydown',
    (event) => {
      const isInField = event.target instanceof Element && event.target.matches('input, textarea')
      if (event.isComposing || (isInField && event.keyCode === INPUT_METHOD_KEY))
        event.stopImmediatePropagation()
    },
    { capture: true },
  )
}
