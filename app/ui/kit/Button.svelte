<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements'
  import type { Icon } from './icon'

  interface Props extends HTMLButtonAttributes {
    variant?: 'primary' | 'secondary' | 'quiet' | 'danger'
    icon?: Icon
  }

  const { variant = 'secondary', icon: Picture, children, onclick, ...attributes }: Props = $props()
  let isBusy = false

  /** An action that takes a while gives a promise, and is not begun again until that has settled. */
  const act: Props['onclick'] = (event) => {
    if (isBusy) return
    const result: unknown = onclick?.(event)
    isBusy = result instanceof Promise
    if (result instanceof Promise) void result.finally(() => (isBusy = false))
  }
</script>

<button type="button" {...attributes} onclick={act} data-variant={variant}>
  {#if Picture}<Picture />{/if}
  {@render children?.()}
</button>

<style>
  button {
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: var(--space-2);
    max-width: 100%;
    min-height: var(--control);
    padding: 0 var(--space-3);
    border: 1px solid transparent;
    border-radius: var(--radius);
    background: var(--rest, none);
    font-weight: 500;
    transition: background var(--quick);
  }

  [data-variant='secondary'] {
    --rest: var(--surface);
    border-color: var(--border);
  }

  [data-variant='primary'] {
    --rest: var(--accent);
    --hover: var(--accent-hover);
    color: var(--on-accent);
  }

  [data-variant='danger'] {
    --rest: var(--danger);
    --hover: color-mix(in srgb, var(--danger) 85%, var(--text));
    color: var(--on-accent);
  }

  @media (hover: hover) {
    button:hover:enabled {
      background: var(--hover);
    }
  }

  button:disabled {
    opacity: 0.45;
    cursor: default;
  }
</style>
