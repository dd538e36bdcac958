<!-- @component A shape that differs from a version: how its words differ, and who changed it last. -->
<script lang="ts">
  import type { Board } from '../../core/board/board'
  import type { Shape } from '../../core/board/shape'
  import type { People } from '../../core/changes/people'
  import { t } from '../../core/language/translate'
  import Passages from '../changes/Passages.svelte'
  import When from '../changes/When.svelte'
  import { wordsOf } from '../workshop/wording'
  import { wordChanges } from './difference'

  const { board, shape, people }: { board: Board; shape: Shape; people: People } = $props()
  const text = $derived(board.get(shape.id)?.text ?? shape.text)
  const stamp = $derived(board.lastChange(shape.id))
</script>

<span class="about">
  <span class="words" dir="auto">
    {#if text === shape.text}{wordsOf(shape)}{:else}<Passages passages={wordChanges(shape.text, text)} />{/if}
  </span>
  {#if stamp}
    <small class="muted"><bdi>{people.nameOf(stamp) || t('Someone')}</bdi> · <When at={stamp.at} /></small>
  {/if}
</span>

<style>
  .about {
    display: grid;
    min-width: 0;
  }

  .words {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }

  small {
    font-size: var(--text-small);
  }
</style>
