<!-- @component Home keeps a place's component when another team's is chosen, and each team needs a watch of its own. -->
<script lang="ts">
  import type { Team } from '../../core/teams/team'
  import OnDemand from '../kit/OnDemand.svelte'

  const { team }: { team: Team } = $props()
</script>

{#key team}<OnDemand load={() => import('./ScreensView.svelte')} props={{ team }} />{/key}
