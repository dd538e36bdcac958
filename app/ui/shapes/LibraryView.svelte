<!-- @component One library's items, newest first, with the ways in and out of it. -->
<script lang="ts">
  import Download from '@lucide/svelte/icons/download'
  import Ellipsis from '@lucide/svelte/icons/ellipsis'
  import FileInput from '@lucide/svelte/icons/file-input'
  import Plus from '@lucide/svelte/icons/plus'
  import { t } from '../../core/language/translate'
  import type { FilePorts } from '../files/ports'
  import IconButton from '../kit/IconButton.svelte'
  import Menu from '../kit/Menu.svelte'
  import { showError } from '../kit/toasts'
  import ItemPicture from './ItemPicture.svelte'
  import * as actions from './library-actions'
  import { menuOf, nameOf, type Entry, type Library } from './library-actions'
  import { shapesToShow } from './saved-shapes'
  import Tiles from './Tiles.svelte'

  interface Props {
    ports: FilePorts
    library: Library
    others: readonly Library[]
    query: string
  }

  const { ports, library, others, query }: Props = $props()
  const { revision } = $derived(library)
  const selected = $derived(ports.editor.selection.current)
  const { title, canEdit } = $derived((void $revision, { title: library.name(), canEdit: library.canEdit() }))
  let entries = $state.raw<readonly Entry[]>()
  const found = $derived(entries?.filter((entry) => nameOf(entry).toLowerCase().includes(query)) ?? [])

  $effect(() => {
    void $revision
    actions.entriesOf(library, 'shapes').then((all) => (entries = all), showError)
  })
</script>

<div class="library">
  <Tiles
    {title}
    items={found}
    columns={3}
    rows={4}
    keyOf={({ id }) => id}
    {nameOf}
    onplace={(entry, at) => actions.place(ports, library, entry, at)}
  >
    {#snippet buttons()}
      {#if canEdit}
        <IconButton
          label={t('Save the selection here')}
          icon={Plus}
          disabled={$selected.ids.size === 0}
          onclick={() => actions.saveSelection(ports, library)}
        />
        <IconButton
          label={t('Import an Excalidraw library…')}
          icon={FileInput}
          onclick={() => actions.pickLibraries(ports, library)}
        />
      {/if}
      <IconButton
        label={t('Export as an Excalidraw library')}
        icon={Download}
        disabled={!entries?.length}
        onclick={() => actions.exportLibrary(ports, library)}
      />
    {/snippet}
    {#snippet picture({ id, shapes })}
      <ItemPicture
        shapes={shapesToShow(shapes)}
        load={(hash) => library.items.picture(id, hash)}
        measure={ports.editor.board.measure}
      />
    {/snippet}
    {#snippet caption(entry, isStop)}
      <div class="caption">
        <span class="truncated">{entry.name}</span>
        <Menu label={nameOf(entry)} groups={() => menuOf(library, entry, others)}>
          {#snippet trigger(props)}
            <IconButton {...props} label={t('More actions')} icon={Ellipsis} tabindex={isStop ? 0 : -1} />
          {/snippet}
        </Menu>
      </div>
    {/snippet}
  </Tiles>
  {#if entries && found.length === 0}
    <p class="muted empty">
      {query || !canEdit
        ? t('Nothing was found.')
        : t('Select shapes on the board and press + to keep them here.')}
    </p>
  {/if}
</div>

<style>
  .library {
    --tile-gap: var(--space-2);
    --tile-height: 80px;
    --tile-ground: var(--sunken);
  }

  .caption {
    --control: 28px;
    --icon: 14px;
    display: flex;
    align-items: center;
    font-size: var(--text-small);
  }

  span {
    flex: 1;
  }

  .empty {
    padding: var(--space-4);
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius);
    font-size: var(--text-small);
    text-align: center;
  }
</style>
