<script lang="ts">
  import Archive from '@lucide/svelte/icons/archive'
  import ArchiveRestore from '@lucide/svelte/icons/archive-restore'
  import { t } from '../../core/language/translate'
  import { readBackupRecord, writeBackupRecord, type BackupRecord } from '../../browser/storage/backup-record'
  import { pickFiles } from '../files/local-disk'
  import Button from '../kit/Button.svelte'
  import { openDialog } from '../kit/dialogs'
  import { showFailure } from '../saving/failure'
  import { downloadBackup, mayWrite, startLivingBackup } from './backup'
  import { ago, describeLacking } from './wording'

  interface Props {
    hasBoards: boolean
    restore: (file: File) => Promise<void>
  }

  const { hasBoards, restore }: Props = $props()
  let record = $state.raw<BackupRecord>()
  let isPaused = $state(false)
  let isBusy = $state(false)
  const file = $derived(record?.living?.file)

  async function read(): Promise<void> {
    // The list already says why nothing can be read.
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
    if (picked) await restore(picked)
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
        <button type="button" onclick={() => run(() => startLivingBackup(file))}>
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
        <button type="button" onclick={() => run(() => startLivingBackup())}>
          {t('Keep a backup file up to date')}
        </button>
      {/if}
    </p>
    {#if record?.living?.lacking}<p class="lacking">{describeLacking(record.living.lacking)}</p>{/if}
  </div>
  <div class="buttons">
    <Button icon={ArchiveRestore} onclick={() => run(pickAndRestore)}>
      {t('Restore')}
    </Button>
    <Button icon={Archive} disabled={!hasBoards} onclick={() => run(() => downloadBackup())}>
      {t('Back up everything')}
    </Button>
  </div>
</div>

<style>
  .bar,
  .bar > div {
    display: grid;
    gap: var(--space-2);
  }

  .bar {
    gap: var(--space-3);
    padding: var(--space-3) var(--space-2) 0;
    border-top: 1px solid var(--border);
  }

  .bar > .buttons {
    --control: 32px;
    display: flex;
    flex-wrap: wrap;
    font-size: var(--text-small);
  }

  .buttons > :global(*) {
    --icon: 15px;
    flex: auto;
    gap: 6px;
    padding-inline: var(--space-2);
  }

  p {
    font-size: var(--text-small);
    overflow-wrap: anywhere;
  }

  .lacking {
    color: var(--danger);
  }

  button {
    min-height: 24px;
    color: var(--accent);
    text-align: start;
    text-decoration: underline;
  }

  @media (pointer: coarse) {
    .bar > .buttons {
      --control: 42px;
    }
  }
</style>
