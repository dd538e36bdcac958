<script lang="ts">
  import type { Editor } from '../../editor/editor'
  import CommandButton from '../commands/CommandButton.svelte'

  const { editor }: { editor: Pick<Editor, 'commands' | 'revision'> } = $props()
</script>

<div class="island">
  <CommandButton {editor} id="edit.undo" />
  <CommandButton {editor} id="edit.redo" />
</div>
