<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis'
  import Eye from '@lucide/svelte/icons/eye'
  import Folder from '@lucide/svelte/icons/folder'
  import HardDrive from '@lucide/svelte/icons/hard-drive'
  import Star from '@lucide/svelte/icons/star'
  import UserX from '@lucide/svelte/icons/user-x'
  import { browserStore } from '../../browser/storage/store'
  import type { Place } from '../../core/access/place'
  import { t } from '../../core/language/translate'
  import { wasLeftOut } from '../../core/storage/library/left-out'
  import { isShared, type BoardRecord } from '../../core/storage/library/library'
  import IconButton from '../kit/IconButton.svelte'
  import { isCompact } from '../kit/media'
  import Menu from '../kit/Menu.svelte'
  import { theme } from '../kit/theme'
  import { boardMenu, setStarred } from './board-menu'
  import { onceInView } from './in-view'
  import { linkToBoard } from './links'
  import NewsMarks from './NewsMarks.svelte'
  import { dragged } from './places'
  import { hitsIn } from './search'
  import SearchHits from './SearchHits.svelte'
  import { summaries } from './summaries'
  import { showThumbnail } from './thumbnails'
  import { ago, titleOf } from './wording'

  const MAX_HITS = 3

  const { record, terms }: { record: BoardRecord; terms: readonly string[] } = $props()
  const title = $derived(titleOf(record))
  const summary = $derived($summaries.byBoard.get(record.id))
  const found = $derived(summary && terms.length > 0 ? hitsIn(summary, terms, MAX_HITS) : null)
  const isOut = $derived(!record.successor && wasLeftOut(browserStore.settings, record.rooms[0] ?? ''))
  let isSeen = $state(false)
  const linkTo = (place?: Place): string => linkToBoard(record, place)

  function ondragstart({ dataTransfer }: DragEvent): void {
    // A link that is dropped in the wrong place would give the board away.
    dataTransfer?.clearData()
    dataTransfer?.setData('application/x-meshboard-card', '')
    dragged.set(record)
  }
</script>

<li class={{ wide: terms.length > 0 || $isCompact }} {@attach onceInView(() => (isSeen = true))}>
  <div class="picture"><img alt="" {@attach isSeen && showThumbnail(record, $theme)} /></div>
  <div class="caption">
    <a
      class="truncated"
      href={linkTo(found?.hits[0]?.place)}
      dir="auto"
      {ondragstart}
      ondragend={() => dragged.set(null)}
    >
      {title}
    </a>
    <p class="muted">
      <span>{ago(record.changedAt ?? 0)}</span>
      {#if record.folder}<span><Folder /><bdi class="truncated">{record.folder}</bdi></span>{/if}
      {#if isOut}
        <span><UserX />{t('Gets no more changes')}</span>
      {:else if record.role === 'viewer'}
        <span><Eye />{t('View only')}</span>
      {:else if !isShared(record)}
        <span><HardDrive />{t('This device only')}</span>
      {/if}
    </p>
    {#if summary && record.binnedAt === null}<NewsMarks news={summary.news} />{/if}
    {#if found?.count}<SearchHits {...found} {linkTo} />{/if}
  </div>
  {#if record.binnedAt === null}
    <div class={['star', { starred: record.isStarred }]}>
      <IconButton
        label={t('Star {title}', { title })}
        icon={Star}
        pressed={!!record.isStarred}
        onclick={() => setStarred(record, !record.isStarred)}
      />
    </div>
  {/if}
  <div class="more">
    <Menu label={title} groups={() => boardMenu(record)} align="end">
      {#snippet trigger(props)}
        <IconButton {...props} label={t('Actions for {title}', { title })} icon={Ellipsis} />
      {/snippet}
    </Menu>
  </div>
</li>

<style>
  li {
    --marks: absolute;
    position: relative;
    display: grid;
    grid-template: auto 1fr / minmax(0, 1fr) auto;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--surface);
    overflow: hidden;
    transition:
      border-color var(--quick),
      box-shadow var(--quick);
  }

  li:hover {
    border-color: var(--border-strong);
    box-shadow: 0 2px 10px var(--shade);
  }

  li:has(a:focus-visible) {
    outline: 2px solid var(--accent);
  }

  .picture {
    position: relative;
    grid-column: 1 / -1;
    aspect-ratio: 8 / 5;
    background: var(--sunken);
  }

  img {
    position: absolute;
    width: 100%;
    height: 100%;
    object-fit: contain;
  }

  img:not([src]) {
    display: none;
  }

  .caption {
    padding: 10px 0 10px var(--space-3);
  }

  a {
    display: block;
    outline: none;
    color: inherit;
    font-weight: 600;
    text-decoration: none;
  }

  /* The whole card is the link. */
  a::after {
    position: absolute;
    inset: 0;
    content: '';
  }

  p {
    --icon: 13px;
    display: flex;
    flex-wrap: wrap;
    gap: 0 var(--space-2);
    font-size: var(--text-small);
  }

  p span {
    display: inline-flex;
    align-items: center;
    gap: 3px;
    max-width: 100%;
  }

  .star {
    --accent: light-dark(#b97d00, #f5cf4d);
    --accent-soft: transparent;
    position: absolute;
    top: var(--space-1);
    right: var(--space-1);
    color: var(--muted);
  }

  .starred :global(svg) {
    fill: currentColor;
  }

  @media (hover: hover) {
    li:not(:hover, :focus-within) .star:not(.starred) {
      opacity: 0;
    }
  }

  .more {
    grid-column: -2;
    padding: 10px var(--space-1) 0 0;
  }

  .wide {
    --marks: static;
    grid-template: auto / min(24%, 152px) minmax(0, 1fr) auto auto;
  }

  .wide .picture {
    grid-column: auto;
    min-height: 72px;
    aspect-ratio: auto;
  }

  .wide :is(.star, .more) {
    position: static;
    align-self: center;
    padding-top: 0;
  }

  .wide .caption {
    align-self: center;
  }
</style>
