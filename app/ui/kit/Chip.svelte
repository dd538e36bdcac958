<!-- @component A line over the canvas about something that is going on, with what can be done about it. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { Icon } from './icon'

  interface Props {
    icon: Icon
    text: string
    /** Goes under the text. */
    detail?: string
    children?: Snippet
  }

  const { icon: Picture, text, detail, children }: Props = $props()
</script>

<div class="island">
  <Picture />
  <p role="status">
    <bdi>{text}</bdi>
    {#if detail}<small class="muted">{detail}</small>{/if}
  </p>
  {@render children?.()}
</div>

<style>
  div {
    gap: var(--space-1);
    max-width: min(720px, 100%);
    min-height: calc(var(--control) + var(--space-2));
    padding-inline-start: var(--space-3);
    animation: appear var(--quick) ease-out;
  }

  div > :global(.lucide) {
    color: var(--accent);
  }

  p {
    min-width: 0;
    padding-inline: var(--space-1) var(--space-2);
    font-weight: 500;
    line-height: 1.25;
    overflow-wrap: anywhere;
  }

  small {
    display: block;
    font-size: var(--text-small);
    font-weight: 400;
  }
</style>
