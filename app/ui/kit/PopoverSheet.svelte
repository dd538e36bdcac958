<script lang="ts">
  import { Popover } from 'bits-ui'
  import type { Snippet } from 'svelte'
  import type { Point } from '../../core/board/geometry/point'
  import { closeOnBoardPress, floatingBeside, type Placement } from './anchoring'
  import { focusFirst } from './autofocus'

  interface Props extends Placement {
    label: string
    anchor: HTMLElement | Point
    onclose: () => void
    children: Snippet
  }

  const { label, anchor, onclose, children, ...placement }: Props = $props()
  let sheet = $state<HTMLElement | null>(null)

  $effect(() => closeOnBoardPress(onclose))
</script>

<Popover.Root bind:open={() => true, onclose}>
  <Popover.Portal>
    <Popover.Content
      class="popup popover"
      role="dialog"
      aria-label={label}
      bind:ref={sheet}
      onOpenAutoFocus={(event) => focusFirst(event, sheet)}
      {...floatingBeside(anchor)}
      {...placement}
    >
      {@render children()}
    </Popover.Content>
  </Popover.Portal>
</Popover.Root>

<style>
  :global(.popover) {
    max-width: min(360px, var(--bits-popover-content-available-width));
    max-height: var(--bits-popover-content-available-height);
    padding: var(--space-3);
    overflow: auto;
  }
</style>
