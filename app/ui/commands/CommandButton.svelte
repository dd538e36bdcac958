<!-- @component The button of a command, or nothing where this person's role does not allow it. -->
<script lang="ts">
  import type { Editor } from '../../editor/editor'
  import type { Icon } from '../kit/icon'
  import IconButton from '../kit/IconButton.svelte'
  import { BUTTON_ICONS } from './button-icons'

  interface Props {
    editor: Pick<Editor, 'commands' | 'revision'>
    id: string
    icon?: Icon
    /** For a toggle whose state is not the editor's. */
    pressed?: boolean
    tabindex?: number
  }

  const REPEATED = ['edit.undo', 'edit.redo', 'view.zoomIn', 'view.zoomOut']

  const { editor, id, icon, pressed, tabindex }: Props = $props()
  const { commands, revision } = $derived(editor)
  // Each is a value of its own, so that an edit redraws no button that stays as it is.
  const command = $derived((void $revision, commands.get(id)))
  const disabled = $derived((void $revision, !commands.canRun(id)))
  const checked = $derived((void $revision, command?.checked?.()))
</script>

{#if command}
  <IconButton
    label={command.label()}
    icon={icon ?? BUTTON_ICONS[id]}
    shortcut={command.keys?.[0]}
    pressed={pressed ?? checked}
    {disabled}
    {tabindex}
    data-repeats={REPEATED.includes(id) || undefined}
    onclick={() => commands.run(id)}
  />
{/if}
