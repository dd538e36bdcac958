<!-- @component A button that opens a menu of commands. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { Editor } from '../../editor/editor'
  import Anchored from '../kit/Anchored.svelte'
  import type { Placement, TriggerProps } from '../kit/anchoring'
  import { withAllCommands } from './all-commands'
  import type { MenuContent } from './CommandMenuSheet.svelte'

  interface Props extends Placement {
    editor: Pick<Editor, 'commands' | 'selection'>
    label: string
    content: MenuContent
    trigger: Snippet<[TriggerProps & { label: string }]>
  }

  const { trigger: button, ...sheet }: Props = $props()
</script>

<Anchored
  kind="menu"
  load={() => withAllCommands(sheet.editor.commands, import('./CommandMenuSheet.svelte'))}
>
  {#snippet trigger(props)}{@render button({ ...props, label: sheet.label })}{/snippet}
  {#snippet popup(Sheet, anchor, onclose)}<Sheet {...sheet} {anchor} {onclose} />{/snippet}
</Anchored>
