<!-- @component On a phone or tablet, the way to write a note without handling the canvas. -->
<script lang="ts">
  import MessageSquarePlus from '@lucide/svelte/icons/message-square-plus'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import type { Sharing } from '../../core/sharing/sharing'
  import { chromeMode } from '../chrome/panels'
  import IconButton from '../kit/IconButton.svelte'
  import { isCompact, isTouch } from '../kit/media'

  interface Props {
    editor: Pick<Editor, 'commands' | 'editable'>
    status: Sharing['status']
  }

  const { editor, status }: Props = $props()
  const { editable } = $derived(editor)
</script>

<!-- Until the board has come, nobody knows whether a note is to be private. -->
{#if ($isCompact || $isTouch) && $editable && $status.hasBoard && $chromeMode === 'full'}
  <div class="island">
    <IconButton
      label={t('Quick note')}
      icon={MessageSquarePlus}
      onclick={() => editor.commands.run('work.note')}
    />
  </div>
{/if}

<style>
  div {
    --hover: var(--accent-hover);
    --icon: 24px;
    background: var(--accent);
    color: var(--on-accent);
  }
</style>
