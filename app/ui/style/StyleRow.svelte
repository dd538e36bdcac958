<script lang="ts">
  import type { Snippet } from 'svelte'

  const { label, children }: { label: string; children: Snippet } = $props()
</script>

<div><span class="muted" aria-hidden="true">{label}</span>{@render children()}</div>

<style>
  div {
    display: grid;
    grid-template-columns: minmax(56px, max-content) minmax(0, 1fr);
    align-items: center;
    gap: var(--space-1);
  }

  span {
    font-size: var(--text-small);
  }
</style>
