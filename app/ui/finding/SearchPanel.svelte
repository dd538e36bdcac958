<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down'
  import ChevronUp from '@lucide/svelte/icons/chevron-up'
  import Search from '@lucide/svelte/icons/search'
  import X from '@lucide/svelte/icons/x'
  import { onMount } from 'svelte'
  import { encloses, type Bounds } from '../../core/board/geometry/bounds'
  import type { Shape } from '../../core/board/shape'
  import { readPageWords } from '../../core/files/pdf/page-words'
  import type { BlobStore } from '../../core/storage/pictures/blobs'
  import type { Editor } from '../../editor/editor'
  import { shortcutsFor } from '../../editor/input/shortcuts'
  import { placeOfMatch, searchText } from '../../editor/search'
  import { t } from '../../core/language/translate'
  import { keyInputOf } from '../canvas/modifiers'
  import { focusCanvas, focusField } from '../chrome/focus'
  import { FIELD_IDS, panels } from '../chrome/panels'
  import IconButton from '../kit/IconButton.svelte'
  import { onChangeThrottled } from './throttled-changes'

  const MAX_MARKS = 500
  const REFRESH_MILLISECONDS = 400
  /** The view zooms in on a match whose letters would be smaller than this many pixels. */
  const LEAST_READABLE_SIZE = 9

  type Props = { editor: Pick<Editor, 'board' | 'view' | 'selection' | 'marks' | 'tool'>; blobs: BlobStore }

  const { editor, blobs }: Props = $props()
  const { board, view, selection, marks, tool } = $derived(editor)
  let query = $state('')
  let matches = $state.raw<readonly Shape[]>([])
  let currentId = $state<string>()
  const pageWords = new Map<string, string>()
  let readings = $state(0)
  const index = $derived(matches.findIndex((shape) => shape.id === currentId))

  const wordsOf = (shape: Shape): Bounds => placeOfMatch(shape, query)

  function refresh(): void {
    matches = searchText(board, query, pageWords)
  }

  async function readPages(): Promise<void> {
    const known = pageWords.size
    readings++
    await readPageWords(board.all(), (hash) => blobs.get(hash), pageWords)
    readings--
    if (pageWords.size === known) return
    refresh()
    if (!currentId) show(matches[0])
  }

  function show(shape: Shape | undefined): void {
    currentId = shape?.id
    if (!shape) return
    const words = wordsOf(shape)
    if (shape.fontSize * view.zoom < LEAST_READABLE_SIZE) view.glideTo(view.fitting(words))
    else if (encloses(view.freeBounds(), words)) view.reveal(words)
    else view.glideTo(view.fitting(words, view.zoom))
    tool.set('select')
    selection.setIds([shape.id])
  }

  const step = (by: 1 | -1): void =>
    show(matches.at((Math.max(index, by < 0 ? 0 : -1) + by) % matches.length))

  function type(typed: string): void {
    query = typed
    refresh()
    show(matches[Math.max(index, 0)])
  }

  function close(): void {
    focusCanvas()
    panels.search.set(false)
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === 'Escape') close()
    else if (event.key === 'Enter') step(event.shiftKey ? -1 : 1)
    else if (event.key === 'ArrowDown' || event.key === 'ArrowUp') step(event.key === 'ArrowUp' ? -1 : 1)
    else if (shortcutsFor(keyInputOf(event)).includes('Mod+F')) focusField(FIELD_IDS.search)
    else return
    event.preventDefault()
  }

  $effect(() => {
    const first = Math.max(index - MAX_MARKS / 2, 0)
    marks.set(matches.slice(first, first + MAX_MARKS).map(wordsOf))
  })

  onMount(() => {
    focusField(FIELD_IDS.search)
    const stop = onChangeThrottled(board, REFRESH_MILLISECONDS, () => (refresh(), void readPages()))
    // The pages of a PDF may arrive while the search is open.
    const stopWaiting = blobs.tally.isComplete.listen((isComplete) => isComplete && void readPages())
    void readPages()
    return () => {
      stop()
      stopWaiting()
      query = ''
      marks.set([])
    }
  })
</script>

<div class="island" role="search">
  <Search />
  <input
    id={FIELD_IDS.search}
    aria-label={t('Search the board')}
    placeholder={t('Search the board')}
    autocomplete="off"
    enterkeyhint="search"
    bind:value={() => query, type}
    {onkeydown}
  />
  <span class="muted" role="status">
    {#if matches.length > 0}
      {t('{position} of {count}', { position: index + 1, count: matches.length })}
    {:else if query.trim() && readings === 0}
      {t('No match')}
    {/if}
  </span>
  <IconButton
    label={t('Previous match')}
    icon={ChevronUp}
    disabled={matches.length === 0}
    data-repeats
    onclick={() => step(-1)}
  />
  <IconButton
    label={t('Next match')}
    icon={ChevronDown}
    disabled={matches.length === 0}
    data-repeats
    onclick={() => step(1)}
  />
  <IconButton label={t('Close search')} icon={X} onclick={close} />
</div>

<style>
  div {
    z-index: 1;
    width: min(420px, 100%);
    padding-inline-start: var(--space-3);
  }

  div:has(input:focus) {
    outline: 2px solid var(--accent);
  }

  input {
    flex: auto;
    min-width: 0;
    height: var(--control);
    padding-inline: var(--space-2);
    border: 0;
    outline: none;
    background: none;
    font-size: var(--text-field, inherit);
  }

  span {
    padding-inline: var(--space-1);
    font-size: var(--text-small);
    white-space: nowrap;
  }
</style>
