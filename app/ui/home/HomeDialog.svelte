<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus'
  import { untrack } from 'svelte'
  import type { Board } from '../../core/board/board'
  import { fold } from '../../editor/search'
  import { t } from '../../core/language/translate'
  import { isBackup } from './backup-file'
  import { describeFailure } from '../../core/storage/failure'
  import { listBoards, type BoardRecord } from '../../core/storage/library/library'
  import type { StoredBoard } from '../../core/storage/stored-board'
  import Button from '../kit/Button.svelte'
  import Dialog from '../kit/Dialog.svelte'
  import Field from '../kit/Field.svelte'
  import Segmented from '../kit/Segmented.svelte'
  import { toast } from '../kit/toasts'
  import { showFailure } from '../saving/failure'
  import { restoreBackupFile } from './backup'
  import BackupBar from './BackupBar.svelte'
  import { boardMenu, deleteForever, type Home } from './board-menu'
  import BoardCard from './BoardCard.svelte'
  import { onceInView } from './in-view'
  import { openNewBoard } from '../saving/navigation'
  import { Thumbnails } from './thumbnails'
  import { titleOf } from './wording'

  interface Props {
    stored: StoredBoard
    board: Board
    /** Makes a new board of a file, and goes to it. */
    openFile: (file: File) => Promise<void>
    onclose: () => void
  }

  /** Cards are added this many at a time, as the list is scrolled. */
  const PAGE = 30

  const { stored, board, openFile, onclose }: Props = $props()
  const { record: open } = $derived(stored)
  const home: Home = $derived({ stored, board, change })
  const thumbnails = $derived(new Thumbnails(stored, board))
  let records = $state.raw<readonly BoardRecord[] | null>(null)
  let failure = $state('')
  let query = $state('')
  let place = $state<'boards' | 'bin'>('boards')
  let wasOpenListed = false

  const binned = $derived(records?.filter(({ binnedAt }) => binnedAt !== null) ?? [])
  const found = $derived.by(() => {
    const words = fold(query).split(' ')
    const here = place === 'bin' ? binned : (records?.filter(({ binnedAt }) => binnedAt === null) ?? [])
    return here.filter((record) => words.every((word) => fold(titleOf(record)).includes(word)))
  })
  let limit = $state(PAGE)

  async function list(): Promise<void> {
    try {
      // A card whose record is the same object is not drawn again.
      const before = new Map(records?.map((record) => [JSON.stringify(record), record]))
      records = (await listBoards(stored.store)).map((record) => before.get(JSON.stringify(record)) ?? record)
      wasOpenListed ||= records.some(({ id }) => id === $open.id)
      failure = ''
    } catch (error) {
      failure = describeFailure(error)
    }
  }

  async function change(work: () => Promise<unknown>): Promise<void> {
    await work().catch(showFailure)
    await list()
  }

  /** Nobody should go on drawing on a board that they have just thrown away. */
  function leave(): void {
    const isKept = records?.some(({ id, binnedAt }) => id === $open.id && binnedAt === null)
    // Its address leaves the browser's history too, so that Back does not lead to it.
    if (wasOpenListed && !isKept) location.replace(location.pathname + location.search)
    else onclose()
  }

  function returnToOpen(): void {
    if (binned.some(({ id }) => id === $open.id)) void stored.putBack()
    onclose()
  }

  /** Backups are restored, and any other file opens as a new board. */
  async function take(files: readonly File[]): Promise<void> {
    const others: File[] = []
    for (const file of files) {
      if (await isBackup(file)) await change(() => restoreBackupFile(file))
      else others.push(file)
    }
    if (others.length > 1)
      toast(t('Each file opens as a board of its own, so drop one at a time.'), { tone: 'error' })
    else if (others[0]) await openFile(others[0])
  }

  /** It runs first, so that nothing lands on the board behind this dialog. */
  function ondropcapture(event: DragEvent): void {
    const files = [...(event.dataTransfer?.files ?? [])]
    if (files.length === 0) return
    event.preventDefault()
    event.stopPropagation()
    take(files).catch(showFailure)
  }

  $effect(() => open.subscribe(() => void untrack(list)))
</script>

<svelte:window onfocus={list} {ondropcapture} />

<Dialog title={t('My boards')} size="full" onclose={leave}>
  <div class="tools row">
    <div class="search">
      <Field
        label={t('Search boards')}
        hideLabel
        type="search"
        placeholder={t('Search boards')}
        bind:value={query}
        oninput={() => (limit = PAGE)}
      />
    </div>
    <Segmented
      label={t('Show')}
      options={[
        { value: 'boards' as const, label: t('Boards') },
        {
          value: 'bin' as const,
          label: binned.length > 0 ? t('Bin ({count})', { count: binned.length }) : t('Bin'),
        },
      ]}
      bind:value={place}
    />
    <span class="gap"></span>
    {#if place === 'boards'}
      <Button variant="primary" icon={Plus} onclick={openNewBoard}>{t('New board')}</Button>
    {:else}
      <Button disabled={binned.length === 0} onclick={() => deleteForever(home, binned)}>
        {t('Empty bin')}
      </Button>
    {/if}
  </div>

  <div class="boards">
    {#if failure}
      <p class="empty" role="alert">{failure}</p>
    {:else if found.length > 0}
      <ul>
        {#each found.slice(0, limit) as record (record.id)}
          <BoardCard
            {record}
            {thumbnails}
            isOpen={record.id === $open.id}
            menu={() => boardMenu(home, record)}
            onreturn={returnToOpen}
          />
        {/each}
      </ul>
      {#key limit}
        {#if limit < found.length}<div class="end" {@attach onceInView(() => (limit += PAGE))}></div>{/if}
      {/key}
    {:else if records}
      <p class="empty muted" role="status">
        {#if query.trim()}
          {t('No board has “{query}” in its title.', { query })}
        {:else if place === 'bin'}
          {t('The bin is empty. Boards that you move here stay until you delete them.')}
        {:else}
          {t(
            'Boards that you draw on or open appear here. Missing some? They may be stored under another address.',
          )}
        {/if}
      </p>
    {/if}
  </div>

  <BackupBar {stored} hasBoards={!!records?.length} onrestored={list} />
</Dialog>

<style>
  .tools {
    flex-wrap: wrap;
    white-space: nowrap;
  }

  .search {
    flex: 0 1 320px;
  }

  .gap {
    flex: 1;
  }

  .boards {
    position: relative;
    flex: 1;
    min-height: 120px;
    margin: 0 calc(-1 * var(--space-1));
    padding: var(--space-1);
    overflow: auto;
  }

  ul {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(250px, 1fr));
    gap: var(--space-4);
    padding: 0;
    list-style: none;
  }

  /* It reaches up over the last rows, so that more arrive before the end is in sight. */
  .end {
    height: 400px;
    margin-top: -400px;
    pointer-events: none;
  }

  .empty {
    max-width: 44ch;
    margin: 16vh auto 0;
    text-align: center;
  }

  @media (max-width: 719px) {
    .search {
      flex-basis: 100%;
    }

    ul {
      gap: var(--space-2);
    }
  }
</style>
