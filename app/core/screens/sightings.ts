import * as v from 'valibot'
import type { Settings } from '../storage/store'

/** What this device has seen of a screen. It is in no document, so that watching a screen makes none grow. */
const Sighting = v.object({ at: v.optional(v.number()), obeyed: v.optional(v.string()) })
export type Sighting = v.InferOutput<typeof Sighting>

const keyOf = (screen: string): string => `meshboard.sighting.${screen}`

export function sightingOf(settings: Settings, screen: string): Sighting {
  try {
    return v.parse(Sighting, JSON.parse(settings.getItem(keyOf(screen)) ?? ''))
  } catch {
    return {}
  }
}

export function noteSighting(settings: Settings, screen: string, sighting: Sighting): void {
  try {
    settings.setItem(keyOf(screen), JSON.stringify(sighting))
  } catch {
    // Where storage is full or blocked, the letterbox is asked again.
  }
}
