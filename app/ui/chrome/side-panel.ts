import type { Component } from 'svelte'
import { loadOnDemand } from '../kit/on-demand'
import { show } from './slots'

let close: (() => void) | undefined

/**
 * Loads a list about the board and shows it in the side panel, in place of any other, until it calls its `onclose`.
 * The component draws itself in a `SidePanel`. Use: `openPanel(() => import('./HistoryPanel.svelte'), { editor })`.
 */
export async function openPanel<Props extends { onclose: () => void }>(
  load: () => Promise<{ default: Component<Props> }>,
  props: NoInfer<Omit<Props, 'onclose'>>,
): Promise<void> {
  const loaded = await loadOnDemand(load)
  if (!loaded) return
  close?.()
  close = show('panel', loaded.default, { ...props, onclose: () => close?.() } as Props)
}
