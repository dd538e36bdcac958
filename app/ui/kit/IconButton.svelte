<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements'
  import type { Icon } from './icon'
  import { ariaShortcut } from './key-names'
  import { tooltip } from './tooltip'

  interface Props extends HTMLButtonAttributes {
    /** Its name, for the tooltip and for screen readers. */
    label: string
    icon?: Icon
    /** Written as in the table of commands. */
    shortcut?: string
    /** Present on a toggle. */
    pressed?: boolean
  }

  const { label, icon: Picture, shortcut, pressed, children, ...attributes }: Props = $props()
</script>

<button
  type="button"
  aria-label={label}
  aria-pressed={pressed}
  aria-keyshortcuts={shortcut && ariaShortcut(shortcut)}
  {@attach tooltip(label, shortcut)}
  {...attributes}
>
  {#if Picture}<Picture />{/if}
  {@render children?.()}
</button>

<style>
  button {
    position: relative;
    display: inline-grid;
    flex: none;
    place-items: center;
    min-width: var(--control);
    height: var(--control);
    border-radius: var(--radius);
    transition: background var(--quick);
  }

  @media (hover: hover) {
    button:where(:hover:enabled) {
      background: var(--hover);
    }
  }

  [aria-expanded='true'] {
    background: var(--hover);
  }

  [aria-pressed='true'] {
    background: var(--accent-soft);
    color: var(--accent);
  }

  button:disabled {
    opacity: 0.35;
    cursor: default;
  }
</style>
