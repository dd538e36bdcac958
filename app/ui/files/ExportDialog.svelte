<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy'
  import Download from '@lucide/svelte/icons/download'
  import { untrack } from 'svelte'
  import { heightOf, widthOf } from '../../core/board/geometry/bounds'
  import { framesInOrder } from '../../core/board/frame-order'
  import { regionalSeparator, type Format, type Separator } from '../../core/files/export/request'
  import { isListed } from '../../core/files/export/notes'
  import { sheetOf } from '../../core/files/export/sheets'
  import { t } from '../../core/language/translate'
  import Button from '../kit/Button.svelte'
  import Checkbox from '../kit/Checkbox.svelte'
  import Dialog from '../kit/Dialog.svelte'
  import Segmented from '../kit/Segmented.svelte'
  import { excerptOf } from './excerpts'
  import { exportChoices, FORMAT_CHOICES, SCALES } from './export-choices'
  import PicturePreview from './PicturePreview.svelte'
  import type { FilePorts } from './ports'
  import { scopeInHand, type Scope } from './scope'
  import { copyPng, download, loadExporting } from './tasks'

  const PREVIEW_PIXELS = 1000

  const { ports, onclose }: { ports: FilePorts; onclose: () => void } = $props()
  const { editor } = untrack(() => ports)

  const frames = framesInOrder(editor.board)
  const inHand = scopeInHand(editor)
  const scopes: { scope: Scope; label: string }[] = [
    { scope: { kind: 'board' }, label: t('The whole board') },
    ...(inHand.kind === 'selection' ? [{ scope: inHand, label: t('The selection') }] : []),
    ...frames.map(({ id, text }, index) => ({
      scope: inHand.kind === 'frame' && inHand.id === id ? inHand : ({ kind: 'frame', id } as const),
      label: text ? t('Frame: {name}', { name: text }) : t('Frame {number}', { number: index + 1 }),
    })),
  ]
  const separators: { value: Separator; label: string }[] = [
    { value: ',', label: t('Comma') },
    { value: ';', label: t('Semicolon') },
  ]
  let picked = $state<number>()
  let preview = $state.raw<Blob | null>(null)

  const { format, transparent, theme } = $derived($exportChoices)
  const choice = $derived(FORMAT_CHOICES[format])
  // A note that is still selected after a comment must not become the whole document.
  const chosen = $derived(
    picked ??
      (choice.shows === 'notes'
        ? 0
        : Math.max(
            0,
            scopes.findIndex(({ scope }) => scope === inHand),
          )),
  )
  const scope = $derived(scopes[chosen]?.scope ?? inHand)
  const excerpt = $derived(excerptOf(editor, scope))
  const isPicture = $derived(choice.shows === 'picture')
  const lacksNotes = $derived(
    choice.shows === 'notes' &&
      !excerpt.shapes.some((shape) => isListed(shape) || (format === 'markdown' && shape.text.trim())),
  )

  $effect(() => {
    const { bounds } = sheetOf(excerpt)
    const scale = Math.min(2, PREVIEW_PIXELS / Math.max(widthOf(bounds), heightOf(bounds)))
    const look = { scale, transparent: isPicture && transparent, theme: isPicture ? theme : 'light' } as const
    const stopper = new AbortController()
    const job = { signal: stopper.signal, report: () => undefined }
    // If this fails so will the export, which then says why.
    void loadExporting()
      .then(async (exporting) => (preview = await exporting.previewOf(ports, excerpt, look, job)))
      .catch(() => undefined)
    return () => stopper.abort()
  })

  function choose(change: Partial<typeof $exportChoices>): void {
    exportChoices.set({ ...$exportChoices, ...change })
  }

  function finish(run: typeof download): void {
    void run(ports, { format, scope, look: $exportChoices })
    onclose()
  }
</script>

<Dialog title={t('Export')} {onclose}>
  <PicturePreview picture={preview} />
  <div class="choices">
    {#if scopes.length > 1}
      <label for="export-scope">{t('Include')}</label>
      <select id="export-scope" class="input" bind:value={() => chosen, (index: number) => (picked = index)}>
        {#each scopes as { label }, index (index)}<option value={index}>{label}</option>{/each}
      </select>
    {/if}
    <label for="export-format">{t('Format')}</label>
    <select
      id="export-format"
      class="input"
      aria-describedby="export-about"
      bind:value={() => format, (format: Format) => choose({ format })}
    >
      {#each Object.entries(FORMAT_CHOICES) as [value, { name }] (value)}<option {value}>
          {name}
        </option>{/each}
    </select>
    <p id="export-about" class="muted beside">
      {lacksNotes ? t('There are no sticky notes here to export.') : choice.about()}
    </p>
    {#if format === 'png'}
      <span>{t('Scale')}</span>
      <Segmented
        label={t('Scale')}
        options={SCALES.map((value) => ({ value, label: `${value}×` }))}
        value={$exportChoices.scale}
        onchange={(scale) => choose({ scale })}
      />
    {/if}
    {#if format === 'csv'}
      <span>{t('Separator')}</span>
      <Segmented
        label={t('Separator')}
        options={separators}
        value={$exportChoices.separator ?? regionalSeparator()}
        onchange={(separator) => choose({ separator })}
      />
      <p class="muted beside">{t('If your spreadsheet shows everything in one column, choose the other.')}</p>
    {/if}
    {#if isPicture}
      <div class="beside switches">
        <Checkbox
          label={t('Transparent')}
          bind:checked={() => transparent, (transparent) => choose({ transparent })}
        />
        <Checkbox
          label={t('Dark colours')}
          bind:checked={() => theme === 'dark', (isDark) => choose({ theme: isDark ? 'dark' : 'light' })}
        />
        {#if format !== 'pdf'}
          <Checkbox
            label={t('Editable when imported')}
            bind:checked={() => !!$exportChoices.editable, (editable) => choose({ editable })}
          />
        {/if}
      </div>
    {/if}
  </div>
  {#snippet actions()}
    {#if format === 'png'}<Button icon={Copy} onclick={() => finish(copyPng)}>{t('Copy')}</Button>{/if}
    <Button
      variant="primary"
      icon={Download}
      disabled={lacksNotes}
      data-autofocus
      onclick={() => finish(download)}
    >
      {t('Download')}
    </Button>
  {/snippet}
</Dialog>

<style>
  .choices {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    gap: var(--space-2) var(--space-4);
  }

  .beside {
    grid-column: 2;
    margin: 0;
  }

  .switches {
    display: flex;
    flex-wrap: wrap;
    column-gap: var(--space-5);
  }
</style>
