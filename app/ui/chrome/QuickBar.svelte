<!-- @component What a narrow screen shows above the toolbar: undo, what to do with the selection, and its style. -->
<script lang="ts">
  import SlidersHorizontal from '@lucide/svelte/icons/sliders-horizontal'
  import { paintOf } from '../../core/board/palette'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import IconButton from '../kit/IconButton.svelte'
  import OnDemand from '../kit/OnDemand.svelte'
  import { theme } from '../kit/theme'
  import StylePanel from '../style/StylePanel.svelte'
  import { panels } from './panels'
  import UndoButtons from './UndoButtons.svelte'

  const { editor }: { editor: Editor } = $props()
  const { tool, toolOverlay } = $derived(editor)
  const selected = $derived(editor.selection.current)
  const choice = $derived(editor.styles.current)
  const hasStyle = $derived($choice.keys.length > 0 || $tool === 'eraser')
  const paint = $derived.by(() => {
    const { stroke, fill = 'none' } = $choice.values
    return stroke ? paintOf(stroke, 'ink', $theme) : paintOf(fill, 'note', $theme)
  })
  const isOpen = panels.style

  // The panel covers much of a phone, so it gives way to drawing.
  $effect(() => {
    if ($toolOverlay.gesture || $toolOverlay.busy || !hasStyle) isOpen.set(false)
  })
</script>

<div class="row">
  <UndoButtons {editor} />
  {#if $selected.ids.size > 0}
    <div class="island">
      <OnDemand
        load={() => import('./SelectionButtons.svelte')}
        props={{ editor, ids: ['edit.duplicate', 'edit.delete'] }}
      />
    </div>
  {/if}
  {#if hasStyle}
    <div class="island style">
      <IconButton label={t('Style')} aria-expanded={$isOpen} onclick={() => isOpen.set(!$isOpen)}>
        {#if paint}<span style:background={paint}></span>{:else}<SlidersHorizontal />{/if}
      </IconButton>
    </div>
  {/if}
</div>
{#if $isOpen}<StylePanel {editor} />{/if}

<style>
  .row {
    --control: 38px;
  }

  .style {
    margin-inline-start: auto;
  }

  span {
    width: 22px;
    height: 22px;
    border: 1px solid var(--border-strong);
    border-radius: 50%;
  }
</style>
