<!-- @component What has been deleted and is still in the shared document, by who deleted it and when. -->
<script lang="ts">
  import type { Snippet } from 'svelte'
  import {
    bringBackDeleted,
    eraseDeleted,
    recentlyDeleted,
    type DeletedTogether,
  } from '../../core/board/recovery'
  import { t } from '../../core/language/translate'
  import { facilitationOf } from '../../workshop/facilitation'
  import type { StoredBoard } from '../../core/storage/stored-board'
  import type { Editor } from '../../editor/editor'
  import SidePanel from '../chrome/SidePanel.svelte'
  import { ago } from '../home/wording'
  import Button from '../kit/Button.svelte'
  import { confirm } from '../kit/dialogs'
  import { showError } from '../kit/toasts'
  import { following } from './following'
  import ShapeChoices from './ShapeChoices.svelte'
  import { showBroughtBack } from './show-brought-back'

  interface Props {
    editor: Editor
    stored: StoredBoard
    tabs: Snippet
    onclose: () => void
  }

  const { editor, stored, tabs, onclose }: Props = $props()
  const { board } = $derived(editor)
  const { mayChangeAll } = $derived(facilitationOf(board))
  const deleted = $derived(following(board, () => recentlyDeleted(board)))
  let ticked = $state.raw<ReadonlySet<string>>(new Set())
  const chosen = $derived(
    new Set($deleted.flatMap(({ shapes }) => shapes.flatMap(({ id }) => (ticked.has(id) ? id : [])))),
  )

  const labelOf = ({ by }: DeletedTogether): string =>
    by
      ? t('Deleted by {name}, {when}', { name: by.name || t('Someone'), when: ago(by.at) })
      : t('Deleted earlier')

  function take(): ReadonlySet<string> {
    const ids = chosen
    ticked = new Set()
    return ids
  }

  async function bringBack(): Promise<void> {
    const ids = take()
    bringBackDeleted(board, ids)
    showBroughtBack(editor, ids)
  }

  async function erase(): Promise<void> {
    const agreed = await confirm({
      title: t('Delete {count, plural, one {# shape} other {# shapes}} for good?', { count: chosen.size }),
      message: t(
        'They leave this list for everyone. Versions and backups that were made earlier still hold them.',
      ),
      action: t('Delete for good'),
      danger: true,
    })
    if (agreed) eraseDeleted(board, take())
  }
</script>

{#snippet actions()}
  <Button disabled={chosen.size === 0} onclick={() => erase().catch(showError)}>
    {t('Delete for good')}
  </Button>
  <Button variant="primary" disabled={chosen.size === 0} onclick={() => bringBack().catch(showError)}>
    {t('Bring back')}{chosen.size > 0 ? ` (${chosen.size})` : ''}
  </Button>
{/snippet}

<SidePanel title={t('History')} heading={tabs} actions={$mayChangeAll ? actions : undefined} {onclose}>
  <p class="muted note">
    {t(
      'Everyone on this board can see what is listed here. It stays for about 30 days, unless it is deleted for good.',
    )}
  </p>
  {#if $deleted.length === 0}
    <p class="muted">{t('Nothing has been deleted lately.')}</p>
  {:else}
    <ShapeChoices
      groups={$deleted.map((group) => ({ ...group, label: labelOf(group) }))}
      blobs={stored.blobs}
      canChoose={$mayChangeAll}
      bind:ticked
    />
  {/if}
</SidePanel>

<style>
  .note {
    font-size: var(--text-small);
  }
</style>
