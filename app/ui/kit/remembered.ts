import type { WritableAtom } from 'nanostores'
import { parse, type GenericSchema } from 'valibot'

/** Fills a store from this browser's settings, and saves its changes there. */
export function remember<Value>(
  name: string,
  store: WritableAtom<Value>,
  schema: GenericSchema<unknown, Value>,
  area: 'localStorage' | 'sessionStorage' = 'localStorage',
): void {
  const key = `meshboard.${name}`
  try {
    store.set(parse(schema, JSON.parse(window[area].getItem(key) ?? '')))
  } catch {
    // A setting that is missing, unsound or blocked keeps its default.
  }
  store.listen((value) => {
    try {
      window[area].setItem(key, JSON.stringify(value))
    } catch {
      // Where storage is full or blocked, the setting lasts as long as the tab.
    }
  })
}
