<script lang="ts">
  import type { Snippet } from 'svelte'
  import Anchored from './Anchored.svelte'
  import type { Placement, TriggerProps } from './anchoring'

  interface Props extends Placement {
    label: string
    trigger: Snippet<[TriggerProps]>
    children: Snippet<[close: () => void]>
  }

  const { trigger, children, ...sheet }: Props = $props()
</script>

<Anchored kind="dialog" load={() => import('./PopoverSheet.svelte')} {trigger}>
  {#snippet popup(Sheet, anchor, onclose)}
    <Sheet {...sheet} {anchor} {onclose}>{@render children(onclose)}</Sheet>
  {/snippet}
</Anchored>
