<!-- @component The templates that were saved in one library, if there are any. -->
<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis'
  import { t } from '../../core/language/translate'
  import { readShapes } from '../../editor/actions/copied-shapes'
  import type { FilePorts } from '../files/ports'
  import IconButton from '../kit/IconButton.svelte'
  import Menu from '../kit/Menu.svelte'
  import { showError } from '../kit/toasts'
  import { entriesOf, menuOf, nameOf, picturesOf, type Entry, type Library } from '../shapes/library-actions'
  import { shapesToShow } from '../shapes/saved-shapes'
  import type { ReadTemplate } from './template-actions'
  import TemplateCard from './TemplateCard.svelte'

  interface Props {
    ports: FilePorts
    library: Library
    others: readonly Library[]
    onchoose: (read: ReadTemplate) => void
  }

  const { ports, library, others, onchoose }: Props = $props()
  const { revision } = $derived(library)
  const title = $derived((void $revision, library.name()))
  let entries = $state.raw<readonly Entry[]>([])

  $effect(() => {
    void $revision
    entriesOf(library, 'templates').then((all) => (entries = all), showError)
  })

  function choose(entry: Entry): void {
    onchoose(async (job) => ({
      shapes: readShapes(entry.shapes),
      pictures: await picturesOf(library, entry, job),
    }))
  }
</script>

{#if entries.length > 0}
  <section aria-label={title}>
    <h3 class="muted">{title}</h3>
    {#each entries as entry (entry.id)}
      {const { id, shapes } = $derived(entry)}
      <TemplateCard
        name={nameOf(entry)}
        shapes={shapesToShow(shapes)}
        measure={ports.editor.board.measure}
        load={(hash) => library.items.picture(id, hash)}
        onchoose={() => choose(entry)}
      >
        <Menu label={nameOf(entry)} groups={() => menuOf(library, entry, others)}>
          {#snippet trigger(props)}<IconButton
              {...props}
              label={t('More actions')}
              icon={Ellipsis}
            />{/snippet}
        </Menu>
      </TemplateCard>
    {/each}
  </section>
{/if}
