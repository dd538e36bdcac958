import * as v from 'valibot'
import type { Store } from '../store'

const coordinate = v.pipe(v.number(), v.finite())
export const RememberedView = v.object({
  x: coordinate,
  y: coordinate,
  zoom: v.pipe(coordinate, v.gtValue(0)),
})
export type RememberedView = v.InferOutput<typeof RememberedView>

// Views are in the settings, which can be written as a page closes. Losing one costs nothing, so failures pass.
const keyOf = (id: string): string => `meshboard:view:${id}`

export function readView({ settings }: Pick<Store, 'settings'>, id: string): RememberedView | null {
  try {
    return v.parse(RememberedView, JSON.parse(settings.getItem(keyOf(id)) ?? ''))
  } catch {
    return null
  }
}

export function writeView({ settings }: Pick<Store, 'settings'>, id: string, view: RememberedView): void {
  try {
    settings.setItem(keyOf(id), JSON.stringify(view))
  } catch {
    // The board opens fitted instead.
  }
}
