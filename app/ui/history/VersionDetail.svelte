<!-- @component One version: how it looks, how the board differs from it, and the ways to go back to it. -->
<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left'
  import Pencil from '@lucide/svelte/icons/pencil'
  import Trash from '@lucide/svelte/icons/trash-2'
  import type { ReadableAtom } from 'nanostores'
  import { onMount } from 'svelte'
  import { nextTask } from '../../core/board/next-task'
  import type { Board } from '../../core/board/board'
  import { bringBackFrom, comparing, wholesAmong, type Differences } from '../../core/board/recovery'
  import type { Shape } from '../../core/board/shape'
  import { People } from '../../core/changes/people'
  import { t } from '../../core/language/translate'
  import { facilitationOf } from '../../workshop/facilitation'
  import type { Version } from '../../core/storage/board-database'
  import { describeFailure } from '../../core/storage/failure'
  import type { StoredBoard } from '../../core/storage/stored-board'
  import { coverLike, openVersion } from '../../core/storage/versions/version-board'
  import type { Editor } from '../../editor/editor'
  import Highlights from '../changes/Highlights.svelte'
  import SidePanel from '../chrome/SidePanel.svelte'
  import { show } from '../chrome/slots'
  import { dateAndTime, titleOf } from '../home/wording'
  import Button from '../kit/Button.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import { showFailure } from '../saving/failure'
  import { openCopy } from '../saving/navigation'
  import { highlightsOf } from './difference'
  import { following } from './following'
  import ShapeChoices from './ShapeChoices.svelte'
  import ShapeDifference from './ShapeDifference.svelte'
  import { showBroughtBack } from './show-brought-back'
  import { removeVersion, renameVersion, rollBack } from './version-actions'
  import VersionPreview from './VersionPreview.svelte'
  import { nameOf } from './wording'

  interface Props {
    editor: Editor
    stored: StoredBoard
    version: Version
    /** The version was renamed or deleted. */
    onchange: () => void
    onback: () => void
    onclose: () => void
  }

  interface Opened {
    readonly past: Board
    compare(): Differences
    readonly differences: ReadableAtom<Differences>
  }

  const { editor, stored, version, onchange, onback, onclose }: Props = $props()
  const { board } = $derived(editor)
  const { mayChangeAll } = $derived(facilitationOf(board))
  let opened = $state.raw<Opened>()
  let failure = $state('')
  let isBusy = $state(false)
  let ticked = $state.raw<ReadonlySet<string>>(new Set())
  const differences = $derived(opened?.differences)
  const groups = $derived(
    [
      {
        key: 'missing',
        label: t('Missing from the board'),
        shapes: wholesAmong($differences?.missing ?? []),
      },
      { key: 'changed', label: t('Changed since'), shapes: $differences?.changed ?? [] },
      {
        key: 'added',
        label: t('Added since'),
        shapes: wholesAmong($differences?.added ?? []),
        isFixed: true,
      },
    ].filter(({ shapes }) => shapes.length > 0),
  )
  const chosen = $derived(
    new Set(groups.flatMap(({ shapes }) => shapes.flatMap(({ id }) => (ticked.has(id) ? id : [])))),
  )

  const highlights = $derived($differences ? highlightsOf(board, $differences) : [])
  const people = $derived(new People(board.traces, { device: '', name: '' }))
  let shownId = $state<string>()
  const shown = $derived(highlights.find(({ id }) => id === shownId))

  onMount(() => show('canvas', Highlights, { editor, highlights: () => highlights, current: () => shown }))

  function showOnBoard({ id }: Shape): void {
    shownId = id
    if (shown) editor.view.reveal(shown)
  }

  async function open(): Promise<void> {
    const past = await openVersion(await stored.database(), version.id, board.measure)
    coverLike(board, past)
    const compare = comparing(board, past)
    // Reading the version, comparing it and listing the result each take a while on a large board.
    await nextTask()
    compare()
    await nextTask()
    opened = { past, compare, differences: following(board, compare) }
    ticked = new Set(opened.differences.get().missing.map(({ id }) => id))
  }

  async function run(work: (opened: Opened) => Promise<unknown>): Promise<void> {
    if (!opened || isBusy) return
    isBusy = true
    await work(opened).catch(showFailure)
    isBusy = false
  }

  async function bringBack({ past }: Opened): Promise<void> {
    const ids = chosen
    ticked = new Set()
    await bringBackFrom(board, past, ids, nextTask)
    showBroughtBack(editor, ids)
  }

  async function restore({ past, compare }: Opened): Promise<void> {
    if (await rollBack(board, past, compare)) onclose()
  }

  function copy({ past }: Opened): Promise<void> {
    const title = t('{title} (copy)', { title: titleOf({ title: board.title.get() }) })
    return openCopy({ doc: past.doc, blobs: stored.blobs }, title)
  }

  open().catch((error: unknown) => (failure = describeFailure(error)))
</script>

{#snippet heading()}
  <IconButton label={t('All versions')} icon={ArrowLeft} onclick={onback} />
  <span class="truncated">
    <strong class="truncated" dir="auto">{nameOf(version)}</strong>
    <small class="muted">{dateAndTime(version.takenAt)}</small>
  </span>
{/snippet}

{#snippet actions()}
  <Button disabled={!opened} onclick={() => run(restore)}>{t('Restore this version')}</Button>
  <Button variant="primary" disabled={chosen.size === 0} onclick={() => run(bringBack)}>
    {t('Bring back')}{chosen.size > 0 ? ` (${chosen.size})` : ''}
  </Button>
{/snippet}

<SidePanel title={t('History')} {heading} actions={$mayChangeAll ? actions : undefined} {onclose}>
  <div class="preview">
    {#if failure}
      <p role="alert">{failure}</p>
    {:else if opened}
      <VersionPreview board={opened.past} blobs={stored.blobs} />
    {:else}
      <p class="muted">{t('Opening…')}</p>
    {/if}
  </div>
  <div class="row">
    <Button disabled={!opened} onclick={() => run(copy)}>{t('Open as a copy')}</Button>
    <span class="gap"></span>
    <IconButton
      label={t('Name this version')}
      icon={Pencil}
      onclick={() => renameVersion(stored, version).then(onchange, showFailure)}
    />
    <IconButton
      label={t('Delete version')}
      icon={Trash}
      onclick={() => removeVersion(stored, version).then(onchange, showFailure)}
    />
  </div>
  <ShapeChoices {groups} blobs={stored.blobs} canChoose={$mayChangeAll} onshow={showOnBoard} bind:ticked>
    {#snippet about(shape)}
      {#key $differences}<ShapeDifference {board} {shape} {people} />{/key}
    {/snippet}
  </ShapeChoices>
  {#if opened && groups.every(({ isFixed }) => isFixed)}
    <p class="muted">{t('Everything in this version is on the board, unchanged.')}</p>
  {/if}
</SidePanel>

<style>
  .preview {
    position: relative;
    display: grid;
    place-items: center;
    min-height: clamp(90px, 22dvh, 200px);
    padding: var(--space-3);
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--canvas);
    overflow: hidden;
  }

  strong {
    display: block;
    font-weight: 600;
    line-height: 1.2;
  }

  .gap {
    flex: 1;
  }

  @media (max-width: 719px) {
    .preview {
      min-height: 110px;
    }
  }
</style>
