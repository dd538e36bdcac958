<script lang="ts">
  import type { Snippet } from 'svelte'

  const { label, disabled, children }: { label: string; disabled?: boolean; children: Snippet } = $props()
</script>

<fieldset role="none" {disabled}>
  <span class="muted" aria-hidden="true">{label}</span>{@render children()}
</fieldset>

<style>
  fieldset {
    display: grid;
    grid-template-columns: minmax(56px, max-content) minmax(0, 1fr);
    align-items: center;
    gap: var(--space-1);
    width: calc(7 * var(--control));
    padding: 0 var(--space-1);
    border: 0;
  }

  :disabled {
    opacity: 0.4;
  }

  span {
    font-size: var(--text-small);
  }
</style>
