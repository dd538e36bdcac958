<!-- @component A text with what was put in and taken out. -->
<script lang="ts">
  import type { Passage } from './steps'

  const { passages }: { passages: readonly Passage[] } = $props()
</script>

<!-- prettier-ignore -->
{#each passages as { text, is }, index (index)}{#if is === 'new'}<ins>{text}</ins>{:else if is}<del>{text}</del>{:else}{text}{/if}{/each}

<style>
  ins,
  del {
    border-radius: 3px;
  }

  ins {
    background: color-mix(in srgb, var(--success) 22%, transparent);
    text-decoration: none;
  }

  del {
    margin-inline-end: 2px;
    background: var(--danger-soft);
    color: var(--danger);
  }
</style>
