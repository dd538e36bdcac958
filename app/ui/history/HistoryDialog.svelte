<script lang="ts">
  import BookmarkPlus from '@lucide/svelte/icons/bookmark-plus'
  import Pencil from '@lucide/svelte/icons/pencil'
  import Trash from '@lucide/svelte/icons/trash-2'
  import type { Board } from '../../core/board/board'
  import { t } from '../../core/language/translate'
  import type { BoardDatabase, Version } from '../../core/storage/board-database'
  import { describeFailure } from '../../core/storage/failure'
  import type { StoredBoard } from '../../core/storage/stored-board'
  import { openVersion } from '../../core/storage/versions/version-board'
  import { breathe, packVersion } from '../../core/storage/versions/version-contents'
  import {
    deleteVersion,
    likeliestVersion,
    listVersions,
    nameVersion,
    writeVersion,
  } from '../../core/storage/versions/versions'
  import { openCopy } from '../saving/navigation'
  import { dateAndTime, titleOf } from '../home/wording'
  import Button from '../kit/Button.svelte'
  import Dialog from '../kit/Dialog.svelte'
  import { confirm, openDialog } from '../kit/dialogs'
  import IconButton from '../kit/IconButton.svelte'
  import { toast } from '../kit/toasts'
  import { showFailure } from '../saving/failure'
  import VersionList from './VersionList.svelte'
  import VersionPreview from './VersionPreview.svelte'

  interface Props {
    stored: StoredBoard
    board: Board
    onclose: () => void
  }

  const { stored, board, onclose }: Props = $props()
  let versions = $state.raw<readonly Version[] | null>(null)
  let failure = $state('')
  let isRestoring = $state(false)
  let chosenId = $state('')
  const chosen = $derived(versions?.find(({ id }) => id === chosenId))
  const past = $derived.by(() => {
    const id = chosenId
    return id ? stored.database().then((database) => openVersion(database, id, board.measure)) : null
  })

  async function list(): Promise<void> {
    try {
      versions = await listVersions(await stored.database())
      if (!chosen) chosenId = likeliestVersion(versions, board.size, Date.now())?.id ?? ''
    } catch (error) {
      failure = describeFailure(error)
    }
  }

  async function change(work: (database: BoardDatabase) => Promise<void>): Promise<void> {
    await stored.database().then(work).catch(showFailure)
    await list()
  }

  function askForName(
    title: string,
    name: string,
    use: (database: BoardDatabase, name: string) => Promise<void>,
  ): void {
    const onname = (given: string): Promise<void> => change((database) => use(database, given))
    void openDialog(() => import('../home/NameDialog.svelte'), { title, name, onname })
  }

  async function saveNamed(database: BoardDatabase, name: string): Promise<void> {
    const { version, contents } = await packVersion(board.all(), {
      reason: 'named',
      name,
      takenAt: Date.now(),
    })
    await writeVersion(database, version, contents)
    chosenId = version.id
  }

  async function remove(version: Version): Promise<void> {
    const agreed = await confirm({
      title: t('Delete this version?'),
      message: t('The board itself stays as it is.'),
      action: t('Delete version'),
      danger: true,
    })
    if (agreed) await change((database) => deleteVersion(database, version))
  }

  async function restore(version: Board): Promise<void> {
    isRestoring = true
    if (board.size > 0) void stored.keepVersion(board.all(), 'restore')
    await board.restore(version.all(), breathe).finally(() => (isRestoring = false))
    toast(t('The version is restored, for everyone. Undo takes that back.'), { tone: 'success' })
    onclose()
  }

  function copy({ doc }: Board): Promise<void> {
    const title = t('{title} (copy)', { title: titleOf({ title: board.title.get() }) })
    return openCopy({ doc, blobs: stored.blobs }, title)
  }

  // A version is stored a moment after the change that prompts it, which may be while this is open.
  $effect(() => stored.versionsKept.subscribe(() => void list()))
</script>

<Dialog
  title={t('History')}
  description={t('Earlier versions of this board, kept on this device.')}
  size="full"
  {onclose}
>
  <div class="history">
    <div class="preview">
      {#if failure}
        <p role="alert">{failure}</p>
      {:else if past}
        {#await past}
          <p class="muted">{t('Opening…')}</p>
        {:then version}
          <VersionPreview board={version} blobs={stored.blobs} />
        {:catch error}
          <p role="alert">{describeFailure(error)}</p>
        {/await}
      {:else if versions}
        <p class="muted">
          {t(
            'No versions yet. One is kept every few minutes while the board changes, and always before a large deletion.',
          )}
        </p>
      {/if}
      {#if chosen}
        {const version = $derived(chosen)}
        <div class="island">
          <span class="truncated">{dateAndTime(version.takenAt)}</span>
          <IconButton
            label={t('Name this version')}
            icon={Pencil}
            onclick={() =>
              askForName(t('Name this version'), version.name, (database, name) =>
                nameVersion(database, version, name),
              )}
          />
          <IconButton label={t('Delete version')} icon={Trash} onclick={() => remove(version)} />
        </div>
      {/if}
    </div>
    <div class="side stack">
      <Button
        icon={BookmarkPlus}
        disabled={!!failure}
        onclick={() => askForName(t('Save a version'), '', saveNamed)}
      >
        {t('Save a version')}
      </Button>
      <VersionList versions={versions ?? []} bind:chosenId />
    </div>
  </div>
  {#snippet actions()}
    <Button disabled={!past} onclick={() => past?.then(copy).catch(showFailure)}>
      {t('Open as a copy')}
    </Button>
    {#if !board.readOnly}
      <Button
        variant="primary"
        disabled={!past || isRestoring}
        onclick={() => past?.then(restore).catch(showFailure)}
      >
        {t('Restore this version')}
      </Button>
    {/if}
  {/snippet}
</Dialog>

<style>
  .history {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) 290px;
    gap: var(--space-4);
    min-height: 200px;
  }

  .preview {
    position: relative;
    display: grid;
    place-items: center;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--canvas);
    overflow: hidden;
  }

  p {
    max-width: 44ch;
    padding: var(--space-4);
    text-align: center;
  }

  .island {
    position: absolute;
    top: var(--space-2);
    left: var(--space-2);
    padding: 0 0 0 var(--space-3);
    border-radius: var(--radius);
  }

  .side {
    min-height: 0;
  }

  @media (max-width: 719px) {
    .history {
      grid-template: minmax(0, 1fr) minmax(0, 1fr) / minmax(0, 1fr);
      gap: var(--space-3);
    }
  }
</style>
