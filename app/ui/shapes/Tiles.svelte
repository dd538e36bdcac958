<!-- @component A titled grid of things to put on the board. It is one stop for Tab, and the arrows move within it. -->
<script lang="ts" generics="Item">
  import type { Snippet } from 'svelte'
  import type { Point } from '../../core/board/geometry/point'
  import { t } from '../../core/language/translate'
  import Button from '../kit/Button.svelte'
  import { tooltip } from '../kit/tooltip'
  import { dragOut } from './drag-out'

  interface Props {
    title: string
    items: readonly Item[]
    columns: number
    /** How many rows show at first. */
    rows: number
    keyOf: (item: Item) => string
    nameOf: (item: Item) => string
    onplace: (item: Item, at?: Point) => void
    picture: Snippet<[Item]>
    /** Goes under a tile. It is told whether it may be a stop for Tab. */
    caption?: Snippet<[Item, boolean]>
    /** Go beside the title. */
    buttons?: Snippet
  }

  const MORE_ROWS = 12

  const { title, items, columns, rows, keyOf, nameOf, onplace, picture, caption, buttons }: Props = $props()
  let added = $state(0)
  let focused = $state(0)
  let grid: HTMLElement
  const shown = $derived(items.slice(0, (rows + added) * columns))
  const stop = $derived(Math.min(focused, shown.length - 1))

  function onkeydown(event: KeyboardEvent): void {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key]
    if (!step) return
    event.preventDefault()
    grid.querySelectorAll<HTMLElement>('[data-tile]')[stop + step]?.focus()
  }
</script>

<section aria-label={title}>
  <div class="row">
    <h3 class="muted truncated">{title}</h3>
    {@render buttons?.()}
  </div>
  <div class="grid" bind:this={grid} style:--columns={columns}>
    {#each shown as item, index (keyOf(item))}
      <div>
        <button
          type="button"
          data-tile
          aria-label={nameOf(item)}
          tabindex={index === stop ? 0 : -1}
          onfocus={() => (focused = index)}
          {onkeydown}
          {@attach tooltip(nameOf(item))}
          {@attach dragOut((at) => onplace(item, at))}
        >
          <span>{@render picture(item)}</span>
        </button>
        {@render caption?.(item, index === stop)}
      </div>
    {/each}
  </div>
  {#if items.length > shown.length}
    <Button variant="quiet" onclick={() => (added += MORE_ROWS)}>
      {t('Show more ({count, number})', { count: items.length - shown.length })}
    </Button>
  {/if}
</section>

<style>
  section {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 2px;
  }

  section > :global(button) {
    color: var(--muted);
    font-size: var(--text-small);
  }

  h3 {
    flex: 1;
    padding-block: var(--space-1);
    font-size: var(--text-small);
    font-weight: 600;
  }

  .grid {
    display: grid;
    grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
    gap: var(--tile-gap, 2px);
  }

  button {
    display: grid;
    place-content: center;
    width: 100%;
    height: var(--tile-height, 48px);
    border-radius: var(--radius);
    background: var(--tile-ground, none);
    cursor: grab;
    touch-action: pan-y;
    /* The search field stays on top. */
    scroll-margin-top: 56px;
  }

  button:hover {
    background: var(--hover);
  }

  span {
    display: grid;
  }
</style>
