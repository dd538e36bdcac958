<script lang="ts">
  import type { FilePorts } from '../files/ports'
  import { libraries } from './libraries'
  import LibraryView from './LibraryView.svelte'

  const { ports, query }: { ports: FilePorts; query: string } = $props()
</script>

{#each $libraries as library (library)}
  <LibraryView {ports} {library} {query} others={$libraries.filter((other) => other !== library)} />
{/each}
