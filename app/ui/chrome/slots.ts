import { atom } from 'nanostores'
import type { Component } from 'svelte'

/** `canvas` covers the window, under the controls, and lets the pointer through. */
export type Place = 'notices' | 'side' | 'panel' | 'tools' | 'canvas'

interface Guest {
  readonly place: Place
  readonly component: Component<object>
  readonly props: object
}

export const guests = atom<readonly Guest[]>([])

/** Puts a component that was loaded late among the controls. Returns what takes it away. */
export function show<Props extends object>(
  place: Place,
  component: Component<Props>,
  props: NoInfer<Props>,
): () => void {
  const guest: Guest = { place, component: component as Component<object>, props }
  guests.set([...guests.get(), guest])
  return () => guests.set(guests.get().filter((other) => other !== guest))
}
