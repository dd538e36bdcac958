<!-- @component This person's private notes, over the board and not on it. -->
<script lang="ts">
  import type { Editor } from '../../editor/editor'
  import { chromeMode } from '../chrome/panels'
  import PrivateCard from './PrivateCard.svelte'

  const { editor }: { editor: Editor } = $props()
  const { notes } = $derived(editor.board.privateNotes)
</script>

<!-- A presentation is on the projector. -->
{#if $chromeMode !== 'slides'}
  {#each $notes as note (note.id)}<PrivateCard {editor} {note} />{/each}
{/if}
