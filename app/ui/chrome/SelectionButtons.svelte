<!-- @component Buttons for a few commands, and a menu with all else that can be done to the selection. -->
<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import CommandButton from '../commands/CommandButton.svelte'
  import CommandMenu from '../commands/CommandMenu.svelte'
  import { ICONS } from '../commands/icons'
  import IconButton from '../kit/IconButton.svelte'
  import { isNarrow } from '../kit/media'

  type Props = { editor: Pick<Editor, 'commands' | 'revision' | 'selection'>; ids: readonly string[] }

  const { editor, ids }: Props = $props()
</script>

{#each ids as id (id)}<CommandButton {editor} {id} icon={ICONS[id]} />{/each}
<CommandMenu {editor} label={t('More actions')} content="context" side={$isNarrow ? 'top' : 'right'}>
  {#snippet trigger(props)}<IconButton {...props} icon={Ellipsis} />{/snippet}
</CommandMenu>
