import * as v from 'valibot'

const coordinate = v.pipe(v.number(), v.finite())
export const RememberedView = v.object({
  x: coordinate,
  y: coordinate,
  zoom: v.pipe(coordinate, v.gtValue(0)),
})
export type RememberedView = v.InferOutput<typeof RememberedView>

// Views are in localStorage, which can be written as a page closes. Losing one costs nothing, so failures pass.
const keyOf = (id: string): string => `meshboard:view:${id}`

export function readView(id: string): RememberedView | null {
  try {
    return v.parse(RememberedView, JSON.parse(localStorage.getItem(keyOf(id)) ?? ''))
  } catch {
    return null
  }
}

export function writeView(id: string, view: RememberedView): void {
  try {
    localStorage.setItem(keyOf(id), JSON.stringify(view))
  } catch {
    // The board opens fitted instead.
  }
}
