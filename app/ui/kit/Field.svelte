<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { HTMLInputAttributes } from 'svelte/elements'

  interface Props extends HTMLInputAttributes {
    label: string
    value?: string
    /** Keeps the label for screen readers only. */
    hideLabel?: boolean
    hint?: string
    error?: string
    /** Goes beside the input, such as a Copy button. */
    children?: Snippet
  }

  let { label, value = $bindable(''), hideLabel, hint, error, children, ...attributes }: Props = $props()
  const id = $props.id()
</script>

<div class="field">
  <label for={id} class={{ 'visually-hidden': hideLabel }}>{label}</label>
  <div class="row">
    <input
      {id}
      class="input"
      autocomplete="off"
      aria-invalid={!!error}
      aria-describedby={error || hint ? `${id}-note` : undefined}
      bind:value
      {...attributes}
    />
    {@render children?.()}
  </div>
  {#if error}
    <p id="{id}-note" role="alert">{error}</p>
  {:else if hint}
    <p id="{id}-note" class="muted">{hint}</p>
  {/if}
</div>

<style>
  .field {
    display: grid;
    flex: 1 1 auto;
    gap: var(--space-1);
    min-width: 0;
  }

  label {
    font-weight: 500;
  }

  p {
    font-size: var(--text-small);
  }

  [role='alert'] {
    color: var(--danger);
  }
</style>
