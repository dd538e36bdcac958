<!-- @component The bar's menus for a table's rows and columns. -->
<script lang="ts">
  import Columns from '@lucide/svelte/icons/columns-3'
  import Rows from '@lucide/svelte/icons/rows-3'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import CommandMenu from '../commands/CommandMenu.svelte'
  import { lineCommands } from '../commands/menus'
  import IconButton from '../kit/IconButton.svelte'

  const { editor }: { editor: Editor } = $props()
</script>

<CommandMenu {editor} label={t('Row')} content={[...lineCommands('row'), 'table.header']} side="top">
  {#snippet trigger(props)}<IconButton {...props} icon={Rows} />{/snippet}
</CommandMenu>
<CommandMenu {editor} label={t('Column')} content={lineCommands('column')} side="top">
  {#snippet trigger(props)}<IconButton {...props} icon={Columns} />{/snippet}
</CommandMenu>
