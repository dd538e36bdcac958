<!-- @component This person's private notes, over the board and not on it. -->
<script lang="ts">
  import type { Editor } from '../../editor/editor'
  import type { PrivateWriting } from '../../workshop/notes/private-writing'
  import { chromeMode } from '../chrome/panels'
  import PrivateCard from './PrivateCard.svelte'

  const { editor, writing }: { editor: Pick<Editor, 'board' | 'view' | 'text'>; writing: PrivateWriting } =
    $props()
  const { notes } = $derived(writing)
</script>

<!-- A presentation is on the projector. -->
{#if $chromeMode !== 'slides'}
  {#each $notes as note (note.id)}<PrivateCard {editor} {writing} {note} />{/each}
{/if}
