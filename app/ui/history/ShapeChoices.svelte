<!-- @component Shapes to tick, in groups that can be ticked whole. It shows a page at a time, however many there are. -->
<script lang="ts">
  import LocateFixed from '@lucide/svelte/icons/locate-fixed'
  import type { Snippet } from 'svelte'
  import type { Shape } from '../../core/board/shape'
  import { t } from '../../core/language/translate'
  import type { BlobStore } from '../../core/storage/pictures/blobs'
  import Button from '../kit/Button.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import { wordsOf } from '../workshop/wording'
  import ShapePicture from './ShapePicture.svelte'

  interface Props {
    groups: readonly { key: string; label: string; shapes: readonly Shape[]; isFixed?: boolean }[]
    /** Takes the place of a shape's words. */
    about?: Snippet<[Shape]>
    /** Shows a shape's place on the board. */
    onshow?: (shape: Shape) => void
    blobs: BlobStore
    canChoose: boolean
    ticked: ReadonlySet<string>
  }

  const PAGE = { groups: 10, shapes: 20 }

  let { groups, about, onshow, blobs, canChoose, ticked = $bindable() }: Props = $props()
  let groupLimit = $state(PAGE.groups)
  const limits = $state<Record<string, number>>({})

  function tick(shapes: readonly Shape[], isOn: boolean): void {
    const ids = new Set(shapes.map(({ id }) => id))
    ticked = new Set(isOn ? [...ticked, ...ids] : [...ticked].filter((id) => !ids.has(id)))
  }
</script>

{#snippet box(shapes: readonly Shape[])}
  {const count = $derived(shapes.filter(({ id }) => ticked.has(id)).length)}
  {#if canChoose}
    <input
      type="checkbox"
      indeterminate={count > 0 && count < shapes.length}
      bind:checked={() => count === shapes.length, (isOn) => tick(shapes, isOn)}
    />
  {/if}
{/snippet}

{#each groups.slice(0, groupLimit) as { key, label, shapes, isFixed } (key)}
  {const limit = $derived(limits[key] ?? PAGE.shapes)}
  <div role="group" aria-label={label}>
    <label class="row whole">
      {#if !isFixed}{@render box(shapes)}{/if}<span>{label}</span><small class="muted">{shapes.length}</small>
    </label>
    {#each shapes.slice(0, limit) as shape (shape.id)}
      <div class="row shape">
        <label class="row">
          {#if !isFixed}{@render box([shape])}{/if}
          <ShapePicture shapes={[shape]} {blobs} />
          {#if about}{@render about(shape)}{:else}<span class="words" dir="auto">{wordsOf(shape)}</span>{/if}
        </label>
        {#if onshow}<IconButton
            label={t('Show on the board')}
            icon={LocateFixed}
            onclick={() => onshow(shape)}
          />{/if}
      </div>
    {/each}
    {#if shapes.length > limit}
      <Button variant="quiet" onclick={() => (limits[key] = limit * 3)}>{t('Show more')}</Button>
    {/if}
  </div>
{/each}
{#if groups.length > groupLimit}
  <Button onclick={() => (groupLimit += PAGE.groups)}>{t('Show more')}</Button>
{/if}

<style>
  label {
    min-height: var(--control);
    padding: 2px var(--space-2);
    border-radius: var(--radius);
  }

  .shape {
    gap: 0;
  }

  .shape > label {
    flex: 1;
    min-width: 0;
  }

  label:has(input) {
    cursor: pointer;
  }

  .whole {
    background: var(--sunken);
    font-weight: 500;
  }

  span {
    flex: 1;
  }

  .words {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }

  input {
    flex: none;
    width: var(--icon);
    height: var(--icon);
    margin: 0;
  }
</style>
