<!-- @component Fetches the bar when it is wanted, so that a guest never has to. -->
<script lang="ts">
  import type { ComponentProps } from 'svelte'
  import { chromeMode } from '../chrome/panels'
  import OnDemand from '../kit/OnDemand.svelte'
  import { isBarOpen } from './bar'
  import type Bar from './WorkshopBar.svelte'

  const props: ComponentProps<typeof Bar> = $props()
  const { current } = $derived(props.presenting.slides)
</script>

{#if $current || ($isBarOpen && $chromeMode !== 'kiosk' && $chromeMode !== 'wall')}
  <OnDemand load={() => import('./WorkshopBar.svelte')} {props} />
{/if}
