<!-- @component What makes a sheet modal: the scrim, the focus and Escape. The sheet is the caller's to draw. -->
<script lang="ts">
  import { Dialog } from 'bits-ui'
  import type { Snippet } from 'svelte'
  import { focusFirst } from './autofocus'

  const { onclose, sheet }: { onclose: () => void; sheet: Snippet<[Record<string, unknown>]> } = $props()
  let element = $state<HTMLElement | null>(null)
</script>

<Dialog.Root bind:open={() => true, onclose}>
  <Dialog.Portal>
    <Dialog.Overlay class="dialog-scrim" />
    <Dialog.Content
      bind:ref={element}
      preventScroll={false}
      onOpenAutoFocus={(event) => focusFirst(event, element)}
    >
      {#snippet child({ props })}{@render sheet(props)}{/snippet}
    </Dialog.Content>
  </Dialog.Portal>
</Dialog.Root>

<style>
  :global(.dialog-scrim) {
    position: fixed;
    z-index: var(--layer-popup);
    inset: 0;
    background: var(--scrim);
    animation: appear var(--quick) ease-out;
  }
</style>
