<script lang="ts">
  import type { Snippet } from 'svelte'
  import Anchored from './Anchored.svelte'
  import type { Placement, TriggerProps } from './anchoring'
  import type { MenuGroups } from './menu'

  interface Props extends Placement {
    label: string
    /** Called each time that the menu opens. */
    groups: () => MenuGroups
    trigger: Snippet<[TriggerProps]>
  }

  const { trigger, groups, ...sheet }: Props = $props()
</script>

<Anchored kind="menu" load={() => import('./MenuSheet.svelte')} {trigger}>
  {#snippet popup(Sheet, anchor, onclose)}
    <Sheet {...sheet} groups={groups()} {anchor} {onclose} />
  {/snippet}
</Anchored>
