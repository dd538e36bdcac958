<script lang="ts">
  import { Popover } from 'bits-ui'
  import type { Snippet } from 'svelte'
  import { floatingBeside, type Placement } from './anchoring'

  interface Props extends Placement {
    label: string
    anchor: HTMLElement
    onclose: () => void
    children: Snippet
  }

  const { label, anchor, onclose, children, ...placement }: Props = $props()
</script>

<Popover.Root bind:open={() => true, onclose}>
  <Popover.Portal>
    <Popover.Content
      class="popup popover"
      role="dialog"
      aria-label={label}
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
