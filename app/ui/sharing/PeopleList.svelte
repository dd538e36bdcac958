<script lang="ts">
  import type { Snippet } from 'svelte'

  const { heading, children }: { heading: string; children: Snippet } = $props()
  const id = $props.id()
</script>

<section class="stack">
  <h3 {id} class="muted">{heading}</h3>
  <ul class="stack" aria-labelledby={id}>{@render children()}</ul>
</section>

<style>
  section {
    padding-top: var(--space-3);
    border-top: 1px solid var(--border);
  }

  h3 {
    font-size: var(--text-small);
    font-weight: 600;
  }

  ul {
    padding: 0;
  }
</style>
