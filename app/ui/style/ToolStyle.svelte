<!-- @component The options of a tool other than the pen, above the toolbar. -->
<script lang="ts">
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import { isStyleBar } from '../chrome/focus'
  import Segmented from '../kit/Segmented.svelte'
  import StyleButtons from './StyleButtons.svelte'

  const { editor }: { editor: Editor } = $props()
  const { tool, preferences } = $derived(editor)
</script>

<div class="island" role="group" aria-label={t('Style')} data-style-bar {@attach isStyleBar}>
  {#if $tool === 'eraser'}
    <Segmented
      label={t('Eraser')}
      options={[
        { value: false, label: t('Whole shapes') },
        { value: true, label: t('Cut strokes') },
      ]}
      value={$preferences.eraserCuts}
      onchange={(cuts) => preferences.setKey('eraserCuts', cuts)}
    />
  {:else}
    {#key $tool}<StyleButtons {editor} />{/key}
  {/if}
</div>
