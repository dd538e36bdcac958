<!-- @component A button in a style bar, and the sheet of choices that it opens. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import type { Icon } from '../kit/icon'
  import IconButton from '../kit/IconButton.svelte'
  import BarSheet from './BarSheet.svelte'

  interface Props {
    label: string
    icon?: Icon
    /** Shows the present choice, in place of an icon. */
    face?: Snippet
    children: Snippet<[close: () => void]>
  }

  const { label, icon, face, children }: Props = $props()
  let anchor = $state.raw<HTMLElement>()
  const onclose = (): void => (anchor = undefined)
</script>

<IconButton
  {label}
  {icon}
  aria-expanded={!!anchor}
  onclick={({ currentTarget }) => (anchor = anchor ? undefined : currentTarget)}
>
  {@render face?.()}
</IconButton>
{#if anchor}<BarSheet {label} {anchor} {onclose}>{@render children(onclose)}</BarSheet>{/if}
