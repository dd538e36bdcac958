<!-- @component Whatever has asked to be shown in one place. -->
<script lang="ts">
  import { guests, type Place } from './slots'

  const { place }: { place: Place } = $props()
</script>

{#each $guests.filter((guest) => guest.place === place) as guest (guest)}
  <guest.component {...guest.props} />
{/each}
