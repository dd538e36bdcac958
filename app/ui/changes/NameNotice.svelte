<!-- @component Asks for a name over the board, from when someone reaches for their first note or comment. -->
<script lang="ts">
  import type { Editor } from '../../editor/editor'
  import { focusCanvas } from '../chrome/focus'
  import { chromeMode } from '../chrome/panels'
  import { isCompact } from '../kit/media'
  import NameForm from './NameForm.svelte'
  import type { Naming } from './naming'

  const { editor, naming }: { editor: Editor; naming: Naming } = $props()
  const { board, tool, author } = $derived(editor)
  const { isDue, sheets } = $derived(naming)
  const { isGuest } = $derived(board)
  let isWriting = $state(false)
  /** A guest's phone needs its room for the workshop, and its Quick note asks too. */
  const hasRoom = $derived(!($isGuest && $isCompact))

  $effect(() => {
    if (!$isDue || isWriting) return
    isWriting = $tool === 'note' || board.count((shape) => shape.author === author()) > 0
    return board.onChange((changes, local) => {
      isWriting ||= local && changes.some(({ after }) => after?.author === author())
    })
  })
</script>

{#if $isDue && isWriting && hasRoom && $sheets === 0 && $chromeMode === 'full'}
  <div class="island"><NameForm {naming} ondone={focusCanvas} /></div>
{/if}

<style>
  div {
    width: min(360px, 100vw - 16px);
    padding: var(--space-2) var(--space-1) var(--space-2) var(--space-3);
    animation: appear var(--quick) ease-out;
  }
</style>
