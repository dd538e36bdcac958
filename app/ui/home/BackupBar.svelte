<script lang="ts">
  import Archive from '@lucide/svelte/icons/archive'
  import ArchiveRestore from '@lucide/svelte/icons/archive-restore'
  import { t } from '../../core/language/translate'
  import { readBackupRecord, writeBackupRecord, type BackupRecord } from '../../browser/storage/backup-record'
  import type { StoredBoard } from '../../core/storage/stored-board'
  import { pickFiles } from '../files/local-disk'
  import Button from '../kit/Button.svelte'
  import { openDialog } from '../kit/dialogs'
  import { showFailure } from '../saving/failure'
  import { downloadBackup, mayWrite, restoreBackupFile, startLivingBackup } from './backup'
  import { ago, describeLacking } from './wording'

  interface Props {
    stored: StoredBoard
    hasBoards: boolean
    onrestored: () => void
  }

  const { stored, hasBoards, onrestored }: Props = $props()
  let record = $state.raw<BackupRecord>()
  let isPaused = $state(false)
  let isBusy = $state(false)
  const file = $derived(record?.living?.file)

  async function read(): Promise<void> {
    // The list above already says why nothing can be read.
    record = await readBackupRecord().catch(() => undefined)
    isPaused = !!file && !(await mayWrite(file))
  }

  async function run(work: () => Promise<unknown>): Promise<void> {
    if (isBusy) return
    isBusy = true
    await work().catch(showFailure)
    isBusy = false
    await read()
  }

  async function pickAndRestore(): Promise<void> {
    const [picked] = await pickFiles('.zip,application/zip')
    if (picked) await restoreBackupFile(picked).finally(onrestored)
  }

  const stop = (): Promise<void> => writeBackupRecord({ writtenAt: record?.writtenAt ?? 0, living: null })

  void read()
</script>

<div class="bar">
  <div class="muted">
    <p>
      {t('Boards are stored in this browser, for {address} only.', { address: location.host })}
      <button type="button" onclick={() => openDialog(() => import('./MovingDialog.svelte'), {})}>
        {t('Move or find boards')}
      </button>
    </p>
    <p>
      {#if file && isPaused}
        {t('The browser needs your permission to go on updating {name}.', { name: file.name })}
        <button type="button" onclick={() => run(() => startLivingBackup(stored, file))}>
          {t('Resume')}
        </button>
      {:else if file}
        {t('{name} is kept up to date.', { name: file.name })}
      {:else if record}
        {t('Last backup: {when}.', { when: ago(record.writtenAt) })}
      {:else}
        {t('A backup holds every board and its keys.')}
      {/if}
      {#if file}
        <button type="button" onclick={() => run(stop)}>{t('Stop')}</button>
      {:else if hasBoards && window.showSaveFilePicker}
        <button type="button" onclick={() => run(() => startLivingBackup(stored))}>
          {t('Keep a backup file up to date')}
        </button>
      {/if}
    </p>
    {#if record?.living?.lacking}<p class="lacking">{describeLacking(record.living.lacking)}</p>{/if}
  </div>
  <div class="row">
    <Button icon={ArchiveRestore} onclick={() => run(pickAndRestore)}>
      {t('Restore')}
    </Button>
    <Button icon={Archive} disabled={!hasBoards} onclick={() => run(() => downloadBackup(stored))}>
      {t('Back up everything')}
    </Button>
  </div>
</div>

<style>
  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: var(--space-2) var(--space-4);
    padding-top: var(--space-3);
    border-top: 1px solid var(--border);
  }

  p {
    font-size: var(--text-small);
  }

  .lacking {
    color: var(--danger);
  }

  button {
    min-height: 24px;
    color: var(--accent);
    text-decoration: underline;
  }

  @media (max-width: 719px) {
    .row,
    .row > :global(*) {
      flex: auto;
    }
  }
</style>
