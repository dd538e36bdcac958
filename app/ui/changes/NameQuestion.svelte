<!-- @component The question about a name, in a sheet where a note or comment is about to be written. -->
<script lang="ts">
  import NameForm from './NameForm.svelte'
  import type { Naming } from './naming'

  const { naming }: { naming: Naming } = $props()
  const { isDue, sheets } = $derived(naming)
  let box = $state<HTMLElement>()

  $effect(() => {
    const counted = sheets
    counted.set(counted.get() + 1)
    return () => counted.set(counted.get() - 1)
  })
</script>

{#if $isDue}
  <div bind:this={box}>
    <NameForm {naming} ondone={() => box?.parentElement?.querySelector('textarea')?.focus()} />
  </div>
{/if}

<style>
  div {
    padding: var(--space-2) var(--space-1) var(--space-2) var(--space-2);
    border-radius: var(--radius);
    background: var(--sunken);
  }
</style>
