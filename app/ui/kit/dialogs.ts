import { atom } from 'nanostores'
import type { Component } from 'svelte'
import { loadForInput } from './on-demand'

interface Closable {
  onclose: () => void
}

interface OpenDialog {
  readonly component: Component<Closable>
  readonly props: Closable
}

export interface Question {
  readonly title: string
  readonly message: string
  /** The words on the button that agrees, such as "Delete board". */
  readonly action: string
  readonly danger?: boolean
}

/** Bottom to top. */
export const openDialogs = atom<readonly OpenDialog[]>([])

/**
 * Loads a component and shows it until it calls its `onclose`; resolves then. One that is already open stays
 * as it is. Use: `openDialog(() => import('./ShareDialog.svelte'), { links })`.
 */
export async function openDialog<Props extends Closable>(
  load: () => Promise<{ default: Component<Props> }>,
  props: NoInfer<Omit<Props, 'onclose'>>,
): Promise<void> {
  const component = (await loadForInput(load, 'dialog'))?.default as Component<Closable> | undefined
  if (!component || openDialogs.get().some((open) => open.component === component)) return
  await new Promise<void>((onclose) => {
    openDialogs.set([...openDialogs.get(), { component, props: { ...props, onclose } }])
  })
  openDialogs.set(openDialogs.get().filter((open) => open.component !== component))
}

/** Asks before something that is hard to take back. */
export async function confirm(question: Question): Promise<boolean> {
  let agreed = false
  await openDialog(() => import('./ConfirmDialog.svelte'), { question, onagree: () => (agreed = true) })
  return agreed
}
