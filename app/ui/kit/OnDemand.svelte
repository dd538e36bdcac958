<!-- @component Fetches a component that the first screen does without, and shows it. -->
<script lang="ts" generics="Props extends object">
  import type { Component } from 'svelte'
  import { loadOnDemand } from './on-demand'

  const { load, props }: { load: () => Promise<{ default: Component<Props> }>; props: NoInfer<Props> } =
    $props()
</script>

{#await loadOnDemand(load) then module}
  {#if module}<module.default {...props} />{/if}
{/await}
