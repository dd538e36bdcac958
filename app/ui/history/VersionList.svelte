<script lang="ts">
  import Bookmark from '@lucide/svelte/icons/bookmark'
  import BookmarkPlus from '@lucide/svelte/icons/bookmark-plus'
  import Clock from '@lucide/svelte/icons/clock'
  import Eraser from '@lucide/svelte/icons/eraser'
  import History from '@lucide/svelte/icons/history'
  import type { Snippet } from 'svelte'
  import type { Board } from '../../core/board/board'
  import { t } from '../../core/language/translate'
  import type { Version } from '../../core/storage/board-database'
  import type { StoredBoard } from '../../core/storage/stored-board'
  import SidePanel from '../chrome/SidePanel.svelte'
  import { ago } from '../home/wording'
  import Button from '../kit/Button.svelte'
  import { showFailure } from '../saving/failure'
  import { saveNamedVersion } from './version-actions'
  import { nameOf } from './wording'

  interface Props {
    stored: StoredBoard
    board: Board
    /** Null until they have been read. */
    versions: readonly Version[] | null
    failure: string
    tabs: Snippet
    onchoose: (version: Version) => void
    onchange: () => void
    /** Opens the list of who changed what. */
    onchanges: () => void
    onclose: () => void
  }

  const ICONS = { automatic: Clock, deletion: Eraser, restore: History, named: Bookmark }

  const { stored, board, versions, failure, tabs, onchoose, onchange, onchanges, onclose }: Props = $props()
</script>

<SidePanel title={t('History')} heading={tabs} {onclose}>
  {#if failure}
    <p role="alert">{failure}</p>
  {:else if versions?.length}
    <p class="muted note">{t('Earlier versions of this board, kept on this device.')}</p>
    <div role="group" aria-label={t('Versions')}>
      {#each versions as version (version.id)}
        {const Icon = $derived(ICONS[version.reason])}
        <button type="button" class="row" onclick={() => onchoose(version)}>
          <Icon />
          <span class="truncated">
            <strong class="truncated" dir="auto">{nameOf(version)}</strong>
            <small class="muted note">
              {t('{when} · {count, plural, one {# shape} other {# shapes}}', {
                when: ago(version.takenAt),
                count: version.shapeCount,
              })}
            </small>
          </span>
        </button>
      {/each}
    </div>
  {:else if versions}
    <p class="muted">
      {t(
        'No versions yet. One is kept every few minutes while the board changes, and always before a large deletion.',
      )}
    </p>
  {/if}
  {#snippet actions()}
    <Button onclick={onchanges}>{t('What changed')}</Button>
    <Button
      icon={BookmarkPlus}
      disabled={!!failure}
      onclick={() => saveNamedVersion(stored, board).then(onchange, showFailure)}
    >
      {t('Save a version')}
    </Button>
  {/snippet}
</SidePanel>

<style>
  button {
    gap: var(--space-3);
    width: 100%;
    padding: var(--space-2);
    border-radius: var(--radius);
    text-align: start;
  }

  @media (hover: hover) {
    button:hover {
      background: var(--hover);
    }
  }

  strong {
    display: block;
    font-weight: 500;
  }

  .note {
    font-size: var(--text-small);
  }
</style>
