<!-- @component A note or other shape in a list. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import { paintOf } from '../../core/board/palette'

  interface Props {
    text: string
    fill: string
    detail?: string
    /** Makes the words a button. */
    onchoose?: () => void
    /** Goes at the end of the row. */
    children?: Snippet
  }

  const { text, fill, detail, onchoose, children }: Props = $props()
</script>

{#snippet words()}
  <span dir="auto">{text}</span>
  {#if detail}<small class="muted" dir="auto">{detail}</small>{/if}
{/snippet}

<div role="listitem" class="row" style:border-color={paintOf(fill, 'note', 'light')}>
  {#if onchoose}
    <button type="button" class="words" onclick={onchoose}>{@render words()}</button>
  {:else}
    <p class="words">{@render words()}</p>
  {/if}
  {@render children?.()}
</div>

<style>
  div {
    flex: none;
    padding: var(--space-1) var(--space-2) var(--space-1) var(--space-3);
    border-inline-start: 6px solid var(--border);
    border-radius: var(--radius);
    background: var(--sunken);
  }

  .words {
    display: grid;
    flex: 1;
    align-content: center;
    min-width: 0;
    min-height: var(--control);
    text-align: start;
  }

  small {
    font-size: var(--text-small);
  }
</style>
