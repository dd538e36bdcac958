<!-- @component The presenter's controls, which take the place of all others. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left'
  import ChevronRight from '@lucide/svelte/icons/chevron-right'
  import X from '@lucide/svelte/icons/x'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import type { Slides } from '../../workshop/presenting/slides'
  import { chromeMode } from '../chrome/panels'
  import CommandButton from '../commands/CommandButton.svelte'
  import FullScreenButton from '../kit/FullScreenButton.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import { isTouch } from '../kit/media'
  import { listenForSlideControls } from './slide-controls'

  const { editor, slides }: { editor: Editor; slides: Slides } = $props()
  const { current } = $derived(slides)
  const isPresenting = $derived($current !== null)

  $effect(() => {
    if (!isPresenting) return
    const [mode, tool, presenting] = [chromeMode.get(), editor.tool.get(), new AbortController()]
    chromeMode.set('slides')
    editor.text.finish()
    editor.selection.clear()
    editor.tool.set(isTouch.get() ? 'hand' : 'laser')
    listenForSlideControls(slides, editor, presenting.signal)
    return () => {
      presenting.abort()
      chromeMode.set(mode)
      if (editor.editable.get()) editor.tool.set(tool)
      if (document.fullscreenElement) void document.exitFullscreen()
    }
  })
</script>

{#if $current}
  <div class="island" role="group" aria-label={t('Presentation')}>
    <IconButton label={t('Previous slide')} icon={ChevronLeft} data-repeats onclick={() => slides.step(-1)} />
    <span
      role="status"
      aria-label={t('Slide {number} of {count}', { number: $current.number, count: $current.of })}
    >
      {$current.number} / {$current.of}
    </span>
    <IconButton label={t('Next slide')} icon={ChevronRight} data-repeats onclick={() => slides.step(1)} />
    {#each ['tool.hand', 'tool.laser', 'tool.pen'] as id (id)}<CommandButton {editor} {id} />{/each}
    {#if !$isTouch}<FullScreenButton />{/if}
    <IconButton label={t('Stop presenting')} shortcut="Escape" icon={X} onclick={() => slides.stop()} />
  </div>
{/if}

<style>
  span {
    padding-inline: var(--space-1);
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
</style>
