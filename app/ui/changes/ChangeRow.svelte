<!-- @component One change in the list: the shape, what was done to it, by whom and when. -->
<script lang="ts">
  import MessageCircle from '@lucide/svelte/icons/message-circle'
  import { kindOf } from '../../core/board/kinds'
  import type { People } from '../../core/changes/people'
  import { t } from '../../core/language/translate'
  import type { BlobStore } from '../../core/storage/pictures/blobs'
  import type { ItemRange } from '../../core/yjs/items'
  import ShapePicture from '../history/ShapePicture.svelte'
  import { theme } from '../kit/theme'
  import { wordsOf } from '../workshop/wording'
  import { paintOfTone } from './highlights'
  import Passages from './Passages.svelte'
  import { passagesOf, type Step } from './steps'
  import When from './When.svelte'
  import { deedsText, namesText } from './wording'

  interface Props {
    step: Step
    writes: readonly ItemRange[]
    people: Readonly<People>
    blobs: BlobStore
    isCurrent: boolean
    onchoose: () => void
  }

  const { step, writes, people, blobs, isCurrent, onchoose }: Props = $props()
  const { shapes, change, tone } = $derived(step)
  const [shape] = $derived(shapes)
  const names = $derived([...new Set(change.by.map((stamp) => people.nameOf(stamp)))])
</script>

<button
  type="button"
  class="row"
  aria-current={isCurrent}
  onclick={onchoose}
  {@attach (row) => (isCurrent ? row.scrollIntoView({ block: 'nearest' }) : undefined)}
>
  {#if kindOf(shape).isPin}
    <span class="pin muted"><MessageCircle /></span>
  {:else}
    <ShapePicture {shapes} {blobs} />
  {/if}
  <span class="about">
    <span class="words" dir="auto">
      {#if shapes.length > 1}
        {t('{count, plural, one {# stroke} other {# strokes}}', { count: shapes.length })}
      {:else if change.deeds.includes('edited') && shape.text}
        <Passages passages={passagesOf(shape, writes)} />
      {:else}
        {wordsOf(shape)}
      {/if}
    </span>
    <small class="muted">
      <i style:background={paintOfTone(tone, $theme)}></i>
      <b>{deedsText(change.deeds)}</b> · <bdi>{namesText(names)}</bdi> · <When at={change.by[0].at} />
    </small>
  </span>
</button>

<style>
  button {
    gap: var(--space-3);
    width: 100%;
    padding: var(--space-2);
    border-radius: var(--radius);
    text-align: start;
  }

  @media (hover: hover) {
    button:hover {
      background: var(--sunken);
    }
  }

  button[aria-current='true'] {
    background: var(--accent-soft);
  }

  .pin {
    display: grid;
    flex: none;
    place-items: center;
    width: 48px;
    height: 40px;
  }

  .about {
    display: grid;
    min-width: 0;
  }

  .words {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }

  small {
    font-size: var(--text-small);
  }

  b {
    color: var(--text);
    font-weight: 500;
  }

  i {
    display: inline-block;
    width: 8px;
    height: 8px;
    border-radius: 50%;
    forced-color-adjust: none;
  }
</style>
