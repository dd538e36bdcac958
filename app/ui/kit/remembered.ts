import type { WritableAtom } from 'nanostores'
import { parse, type GenericSchema } from 'valibot'

/**
 * Fills a store from this browser's settings, and saves its changes there. Returns a way to read it again, for
 * when another tab has changed it.
 */
export function remember<Value>(
  name: string,
  store: WritableAtom<Value>,
  schema: GenericSchema<unknown, Value>,
  area: 'localStorage' | 'sessionStorage' = 'localStorage',
): () => void {
  const key = `meshboard.${name}`
  let known: Value

  function read(): void {
    try {
      store.set((known = parse(schema, JSON.parse(window[area].getItem(key) ?? ''))))
    } catch {
      // A setting that is missing, unsound or blocked keeps its default.
    }
  }

  read()
  store.listen((value) => {
    try {
      // Writing back what was just read could undo what the other tab has written since.
      if (value !== known) window[area].setItem(key, JSON.stringify((known = value)))
    } catch {
      // Where storage is full or blocked, the setting lasts as long as the tab.
    }
  })
  return read
}
