<!-- @component Fetches a component that the first screen does without, and shows it. -->
<script lang="ts" generics="Props extends object">
  import type { Component } from 'svelte'
  import { loadForInput, loadOnDemand } from './on-demand'

  type Module = { default: Component<Props> }

  interface Own {
    load: () => Promise<Module>
    props: NoInfer<Props>
    /** For a part that takes the keyboard. `oncancel` is called if it fails to come, or the person moves on. */
    input?: { kind: 'dialog' | 'popup'; oncancel: () => void }
  }

  const { load, props, input }: Own = $props()

  async function fetchPart(): Promise<Module | null> {
    if (!input) return loadOnDemand(load)
    const { kind, oncancel } = input
    const module = await loadForInput(load, kind)
    if (!module) oncancel()
    return module
  }
</script>

{#await fetchPart() then module}
  {#if module}<module.default {...props} />{/if}
{/await}
