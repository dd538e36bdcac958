<!-- @component A template as it would look on the board, with its name and the length of its agenda. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import { stepsOf } from '../../core/agenda/steps'
  import type { NamedInput } from '../../core/board/shape'
  import { t } from '../../core/language/translate'
  import ItemPicture from '../shapes/ItemPicture.svelte'
  import type { MeasureText } from '../../core/board/text/fonts'

  interface Props {
    name: string
    shapes: readonly NamedInput[]
    measure: MeasureText
    load?: (hash: string) => Promise<Blob | undefined>
    onchoose: () => void
    /** Goes beside the name. */
    children?: Snippet
  }

  const SIZE = { width: 640, height: 380 }

  const { name, shapes, measure, load, onchoose, children }: Props = $props()
  const id = $props.id()
  const steps = $derived(stepsOf(shapes))
  const minutes = $derived(steps.reduce((sum, step) => sum + step.minutes, 0))
</script>

<div class="card">
  <button type="button" aria-label={name} aria-describedby={id} onclick={onchoose}>
    <span class="picture"><ItemPicture {shapes} {measure} {load} size={SIZE} /></span>
    <span class="name">{name}</span>
    <small {id} class="muted">
      {#if steps.length > 0}
        {t('{steps, plural, one {# step} other {# steps}} · {minutes} min', { steps: steps.length, minutes })}
      {/if}
    </small>
  </button>
  {#if children}<div class="more">{@render children()}</div>{/if}
</div>

<style>
  .card {
    position: relative;
  }

  button {
    display: grid;
    align-content: start;
    width: 100%;
    height: 100%;
    padding: var(--space-1) var(--space-1) var(--space-2);
    border-radius: var(--radius-large);
    text-align: start;
  }

  button:hover {
    background: var(--accent-soft);
  }

  .picture {
    display: grid;
    aspect-ratio: 32 / 19;
    margin-bottom: var(--space-1);
    border-radius: var(--radius);
    background: var(--sunken);
  }

  .picture :global(img) {
    width: 100%;
    height: auto;
  }

  .name {
    font-weight: 500;
  }

  .card:has(.more) .name {
    padding-inline-end: var(--control);
  }

  .name,
  small {
    padding-inline: var(--space-1);
  }

  small {
    min-height: 1lh;
    font-size: var(--text-small);
  }

  .more {
    position: absolute;
    right: var(--space-1);
    bottom: var(--space-2);
  }
</style>
