<!-- @component My library, and that of each team. The teams are kept open for as long as this is shown. -->
<script lang="ts">
  import { onMount } from 'svelte'
  import { t } from '../../core/language/translate'
  import { OpenTeams } from '../../core/teams/open-teams'
  import { teamItems } from '../../core/teams/saved-items'
  import type { FilePorts } from '../files/ports'
  import { showError } from '../kit/toasts'
  import { teamOptions } from '../teams/options'
  import { myLibrary, type Library } from './library-actions'
  import LibraryView from './LibraryView.svelte'

  const { ports, query }: { ports: FilePorts; query: string } = $props()
  const open = new OpenTeams(teamOptions)
  const { teams } = open
  const mine = myLibrary()

  const libraries = $derived([
    mine,
    ...$teams
      .filter(({ kind }) => kind === 'team')
      .map((team): Library => ({
        name: () => team.name || t('New team'),
        canEdit: () => team.canEdit,
        revision: team.revision,
        items: teamItems(team),
      })),
  ])

  onMount(() => {
    open.refresh().catch(showError)
    return () => void open.stop().catch(showError)
  })
</script>

{#each libraries as library (library)}
  <LibraryView {ports} {library} {query} others={libraries.filter((other) => other !== library)} />
{/each}
