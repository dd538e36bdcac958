<script lang="ts">
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import SelectionButtons from '../chrome/SelectionButtons.svelte'
  import { ALIGN_COMMANDS } from '../commands/menus'

  const { editor }: { editor: Pick<Editor, 'commands' | 'revision' | 'selection'> } = $props()
  const { commands, revision } = $derived(editor)

  const ids = $derived.by(() => {
    void $revision
    const ifUsable = (...all: string[]): string[] => all.filter((id) => commands.canRun(id))
    const [particular = 'edit.link'] = ifUsable(
      'arrange.unlock',
      'arrange.group',
      'arrange.ungroup',
      'edit.crop',
    )
    return [
      ...ifUsable(...ALIGN_COMMANDS),
      'arrange.back',
      'arrange.front',
      particular,
      'edit.duplicate',
      'edit.delete',
    ]
  })
</script>

<div role="group" aria-label={t('Arrange')}><SelectionButtons {editor} {ids} /></div>

<style>
  div {
    position: sticky;
    z-index: 2;
    bottom: calc(-1 * var(--inset));
    display: grid;
    grid-template-columns: repeat(6, 1fr);
    margin: 0 calc(-1 * var(--space-1)) calc(-1 * var(--inset));
    padding-bottom: 6px;
    background: var(--surface);
  }

  div:not(:first-child) {
    padding-top: 6px;
    border-top: 1px solid var(--border);
  }
</style>
