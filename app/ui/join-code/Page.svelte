<!-- @component The frame of a page that has no board on it. -->
<script lang="ts">
  import type { Snippet } from 'svelte'

  const { title, width, children }: { title: string; width: number; children: Snippet } = $props()
</script>

<svelte:head><title>{title} · Meshboard</title></svelte:head>

<main class="stack" style:max-width="{width}px">
  <img src="./logo.svg" alt="Meshboard" width="44" height="44" />
  <h1>{title}</h1>
  {@render children()}
</main>

<style>
  main {
    gap: var(--space-4);
    margin-inline: auto;
    padding: min(12dvh, 120px) var(--space-5) var(--space-5);
    overflow-wrap: anywhere;
  }

  h1 {
    font-size: var(--text-title);
    font-weight: 600;
  }
</style>
