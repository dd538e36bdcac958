<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis'
  import Eye from '@lucide/svelte/icons/eye'
  import HardDrive from '@lucide/svelte/icons/hard-drive'
  import type { Attachment } from 'svelte/attachments'
  import { t } from '../../core/language/translate'
  import { addressOf } from '../../core/storage/library/board-actions'
  import type { BoardRecord } from '../../core/storage/library/library'
  import IconButton from '../kit/IconButton.svelte'
  import type { MenuGroups } from '../kit/menu'
  import Menu from '../kit/Menu.svelte'
  import { theme } from '../kit/theme'
  import { onceInView } from './in-view'
  import type { Thumbnails } from './thumbnails'
  import { ago, titleOf } from './wording'

  interface Props {
    record: BoardRecord
    isOpen: boolean
    thumbnails: Thumbnails
    menu: () => MenuGroups
    /** The card of the board that is already open was chosen. */
    onreturn: () => void
  }

  const { record, isOpen, thumbnails, menu, onreturn }: Props = $props()
  const title = $derived(titleOf(record))
  let isSeen = $state(false)
  // Working out a link takes key derivations, which only the cards on screen are worth.
  const href = $derived(isSeen ? addressOf(record) : '#')

  function follow(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return
    event.preventDefault()
    const address = addressOf(record)
    if (address === location.hash) onreturn()
    else location.hash = address
  }

  const showThumbnail: Attachment<HTMLImageElement> = (image) => {
    const stopper = new AbortController()
    void thumbnails.get(record, $theme, stopper.signal).then((picture) => {
      if (stopper.signal.aborted || !picture) return
      URL.revokeObjectURL(image.src)
      image.src = URL.createObjectURL(picture)
    })
    return () => {
      stopper.abort()
      URL.revokeObjectURL(image.src)
    }
  }
</script>

<li {@attach onceInView(() => (isSeen = true))}>
  <div class="picture">
    <img alt="" {@attach isSeen && showThumbnail} />
    {#if isOpen}<span class="badge">{t('Open now')}</span>{/if}
  </div>
  <div class="caption">
    <a class="truncated" {href} dir="auto" onclick={follow}>{title}</a>
    <p class="muted">
      <span>{ago(record.changedAt ?? 0)}</span>
      {#if record.role === 'viewer'}
        <span><Eye />{t('View only')}</span>
      {:else if record.sharedAt === null}
        <span><HardDrive />{t('This device only')}</span>
      {/if}
    </p>
  </div>
  <div class="more">
    <Menu label={title} groups={menu} align="end">
      {#snippet trigger(props)}
        <IconButton {...props} label={t('Actions for {title}', { title })} icon={Ellipsis} />
      {/snippet}
    </Menu>
  </div>
</li>

<style>
  li {
    position: relative;
    display: grid;
    grid-template: auto 1fr / minmax(0, 1fr) auto;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    overflow: hidden;
    transition: border-color var(--quick);
  }

  li:hover {
    border-color: var(--accent);
  }

  li:has(a:focus-visible) {
    outline: 2px solid var(--accent);
  }

  .picture {
    position: relative;
    grid-column: 1 / -1;
    aspect-ratio: 8 / 5;
    border-bottom: 1px solid var(--border);
    background: var(--canvas);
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

  .badge {
    position: absolute;
    top: var(--space-2);
    left: var(--space-2);
    padding: 1px var(--space-2);
    border-radius: 99px;
    background: var(--accent-soft);
    color: var(--accent);
    font-size: var(--text-small);
    font-weight: 500;
  }

  .caption {
    padding: var(--space-2) 0 var(--space-2) var(--space-3);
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
  }

  .more {
    align-self: center;
    padding-right: var(--space-1);
  }

  @media (max-width: 719px) {
    li {
      grid-template: auto / 104px minmax(0, 1fr) auto;
    }

    .picture {
      grid-column: auto;
      min-height: 72px;
      aspect-ratio: auto;
      border-right: 1px solid var(--border);
      border-bottom: 0;
    }

    .caption {
      align-self: center;
    }

    .badge {
      top: var(--space-1);
      left: var(--space-1);
    }
  }
</style>
