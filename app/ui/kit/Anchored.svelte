<!-- @component A button, and the popup that it fetches and opens. -->
<script lang="ts" generics="Popup">
  import type { Snippet } from 'svelte'
  import type { TriggerProps } from './anchoring'
  import { loadForInput } from './on-demand'

  interface Props {
    /** A `group` follows its button in the page, and takes no focus of its own. */
    kind: 'menu' | 'dialog' | 'group'
    load: () => Promise<{ default: Popup }>
    trigger: Snippet<[TriggerProps]>
    popup: Snippet<[component: Popup, anchor: HTMLElement, close: () => void]>
  }

  const { kind, load, trigger, popup }: Props = $props()
  let loaded = $state.raw<{ component: Popup; anchor: HTMLElement }>()
  let open = $state(false)

  async function toggle({ currentTarget: anchor }: { currentTarget: HTMLElement }): Promise<void> {
    const module = open ? null : await loadForInput(load, 'popup', anchor)
    if (module) loaded = { component: module.default, anchor }
    open = !!module
  }
</script>

{@render trigger({
  'aria-haspopup': kind === 'group' ? undefined : kind,
  'aria-expanded': open,
  onclick: toggle,
})}
{#if open && loaded}{@render popup(loaded.component, loaded.anchor, () => (open = false))}{/if}
