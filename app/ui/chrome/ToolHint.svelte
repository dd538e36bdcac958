<!-- @component One line on what the chosen tool or shape can do that nobody would guess. -->
<script lang="ts">
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import { shortcutText } from '../kit/key-names'
  import { isTouch } from '../kit/media'

  const { editor }: { editor: Pick<Editor, 'tool' | 'selection' | 'text' | 'commands'> } = $props()
  const tool = $derived(editor.tool)
  const selected = $derived(editor.selection.current)
  const editing = $derived(editor.text.current)

  const hint = $derived.by(() => {
    if ($tool === 'pen') return t('Hold still at the end of a stroke to turn it into a shape')
    if ($isTouch) return ''
    if ($editing) return t('{keys} finishes', { keys: shortcutText('Escape') })
    if ($tool === 'line' || $tool === 'arrow') return t('Drag, or click point by point')
    const { only } = $selected
    if (!only || only.locked || !editor.commands.canRun('keyboard.extendRight')) return ''
    return t('{enter} to write · {keys} adds the next one', {
      enter: shortcutText('Enter'),
      keys: shortcutText('Mod+ArrowRight'),
    })
  })
</script>

{#if hint}<p class="muted">{hint}</p>{/if}

<style>
  p {
    position: absolute;
    bottom: calc(100% + var(--space-1));
    width: max-content;
    padding: 0 var(--space-2);
    border-radius: var(--radius);
    background: var(--canvas);
    font-size: var(--text-small);
  }
</style>
