<script lang="ts">
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import CommandButton from '../commands/CommandButton.svelte'
  import { ICONS } from '../commands/icons'
  import { ALIGN_COMMANDS, LAYOUT_COMMANDS, SPACING_COMMANDS } from '../commands/menus'
  import BarPopover from './BarPopover.svelte'

  const { editor }: { editor: Editor } = $props()
  const layouts = $derived(LAYOUT_COMMANDS.filter((id) => editor.commands.get(id)))
</script>

<BarPopover label={t('Arrange')} icon={ICONS['arrange.alignLeft']}>
  <div>
    {#each [...ALIGN_COMMANDS, ...SPACING_COMMANDS, ...layouts] as id (id)}<CommandButton
        {editor}
        {id}
        icon={ICONS[id]}
      />{/each}
  </div>
</BarPopover>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(3, auto);
    gap: 2px;
  }
</style>
