<!-- @component The presenter's part of the bar. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left'
  import ChevronRight from '@lucide/svelte/icons/chevron-right'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import type { Slides } from '../../workshop/presenting/slides'
  import type { Slide } from '../../workshop/room-state'
  import CommandButton from '../commands/CommandButton.svelte'
  import FullScreenButton from '../kit/FullScreenButton.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import { isTouch } from '../kit/media'

  const { editor, slides, slide }: { editor: Editor; slides: Slides; slide: Slide } = $props()
</script>

<div class="part" role="group" aria-label={t('Presentation')}>
  <IconButton label={t('Previous slide')} icon={ChevronLeft} data-repeats onclick={() => slides.step(-1)} />
  <span role="status" aria-label={t('Slide {number} of {count}', { number: slide.number, count: slide.of })}>
    {slide.number} / {slide.of}
  </span>
  <IconButton label={t('Next slide')} icon={ChevronRight} data-repeats onclick={() => slides.step(1)} />
  {#each ['tool.hand', 'tool.laser', 'tool.pen'] as id (id)}<CommandButton {editor} {id} />{/each}
  {#if !$isTouch}<FullScreenButton />{/if}
</div>

<style>
  span {
    padding-inline: var(--space-1);
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
</style>
