<script lang="ts" module>
  /** A menu by name, or the ids of its commands. */
  export type MenuContent = 'main' | 'context' | readonly string[]
</script>

<script lang="ts">
  import type { ComponentProps } from 'svelte'
  import type { Editor } from '../../editor/editor'
  import MenuSheet from '../kit/MenuSheet.svelte'
  import { contextMenu, listMenu, mainMenu } from './menus'

  interface Props extends Omit<ComponentProps<typeof MenuSheet>, 'groups'> {
    editor: Pick<Editor, 'commands' | 'selection'>
    content: MenuContent
  }

  const { editor, content, ...sheet }: Props = $props()
  const groups = $derived.by(() => {
    if (content === 'main') return mainMenu(editor.commands)
    return content === 'context' ? contextMenu(editor) : listMenu(editor.commands, content)
  })
</script>

<MenuSheet {groups} {...sheet} />
