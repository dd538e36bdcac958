<!-- @component Points out a large edit that ended halfway, until someone says what is to become of it. -->
<script lang="ts">
  import type { UnfinishedEdit } from '../../core/board/document/large-edits'
  import { t } from '../../core/language/translate'
  import type { Editor } from '../../editor/editor'
  import Button from '../kit/Button.svelte'

  interface Props {
    editor: Pick<Editor, 'editable' | 'commands'>
    unfinished: UnfinishedEdit
    hasMadeShapes: boolean
    onchoose: (choice: 'remove' | 'keep') => void
  }

  const { editor, unfinished, hasMadeShapes, onchoose }: Props = $props()
  const { editable } = $derived(editor)
  const { done, total } = $derived(unfinished)
</script>

{#if $editable}
  <div class="island" role="alert">
    <p>
      {#if hasMadeShapes}
        {t('An import or paste was cut short. Only {done} of its {total} shapes were added.', {
          done,
          total,
        })}
      {:else}
        {t('A large change was cut short after {done} of {total} shapes. Earlier versions are in History.', {
          done,
          total,
        })}
      {/if}
    </p>
    <div class="row">
      <Button onclick={() => onchoose('keep')}>{t('Keep it as it is')}</Button>
      {#if hasMadeShapes}
        <Button variant="primary" onclick={() => onchoose('remove')}>{t('Remove those shapes')}</Button>
      {:else}
        <Button variant="primary" onclick={() => editor.commands.run('history')}>{t('History')}</Button>
      {/if}
    </div>
  </div>
{/if}

<style>
  .island {
    flex-direction: column;
    align-items: end;
    gap: var(--space-2);
    max-width: 440px;
    padding: var(--space-3);
    background: var(--warning-soft);
  }

  .row {
    flex-wrap: wrap;
    justify-content: end;
  }
</style>
