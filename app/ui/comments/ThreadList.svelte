<!-- @component Every thread on the board: what is unread first, and then the latest. -->
<script lang="ts">
  import AtSign from '@lucide/svelte/icons/at-sign'
  import type { Comment, Shape } from '../../core/board/shape'
  import { kindOf } from '../../core/board/kinds'
  import { t } from '../../core/language/translate'
  import { hasOpenThread } from '../../workshop/comments/comments'
  import { focusCanvas } from '../chrome/focus'
  import SidePanel from '../chrome/SidePanel.svelte'
  import Button from '../kit/Button.svelte'
  import Segmented from '../kit/Segmented.svelte'
  import LongList from '../workshop/LongList.svelte'
  import { commentsText, wordsOf } from '../workshop/wording'
  import Byline from './Byline.svelte'
  import type { Discussion } from './discussion'
  import { standingOfThread, unreadText } from './standing'

  const { discussion, onclose }: { discussion: Discussion; onclose: () => void } = $props()
  const { marked, unseen, editor } = $derived(discussion)
  const { standingOf } = $derived(unseen)
  const options = [
    { value: true, label: t('Unresolved') },
    { value: false, label: t('Resolved') },
  ]
  let showsOpen = $state(true)

  const threads = $derived(
    $marked
      .filter((shape) => shape.comments.length > 0 && hasOpenThread(shape) === showsOpen)
      .map((shape) => ({
        shape,
        last: shape.comments.at(-1) as Comment,
        standing: standingOfThread(shape, $standingOf),
      }))
      .sort(
        (a, b) =>
          Number(a.standing === 'read') - Number(b.standing === 'read') ||
          (b.last.at ?? 0) - (a.last.at ?? 0),
      ),
  )
  const hasUnread = $derived(threads.some(({ standing }) => standing !== 'read'))
  const isAbout = (shape: Shape): boolean => !kindOf(shape).isPin || shape.comments.length > 1

  // The list opens with the tool, whose keys must go on working.
  $effect(() => {
    if (editor.tool.get() === 'comment') focusCanvas()
  })
</script>

{#snippet actions()}
  <Button onclick={() => unseen.markRead(threads.flatMap(({ shape }) => shape.comments))}>
    {t('Mark all as read')}
  </Button>
{/snippet}

<SidePanel title={t('Comments')} actions={hasUnread ? actions : undefined} {onclose}>
  <Segmented label={t('Show')} {options} bind:value={showsOpen} />
  <LongList
    items={threads}
    keyOf={({ shape }) => shape.id}
    empty={showsOpen && !editor.board.readOnly
      ? t('No open comments. With the comment tool, choose a shape or any spot on the board.')
      : t('There are none.')}
  >
    {#snippet row({ shape, last, standing })}
      <div role="listitem">
        <button type="button" onclick={() => discussion.open({ is: 'thread', shape: shape.id })}>
          {#if isAbout(shape)}<small class="muted truncated about" dir="auto">{wordsOf(shape)}</small>{/if}
          <span class="row">
            <Byline name={last.author} at={last.at} />
            {#if standing !== 'read'}
              <span class={['mark', standing]} role="img" aria-label={unreadText(standing)}>
                {#if standing === 'mention'}<AtSign />{/if}
              </span>
            {/if}
          </span>
          <span class="words" dir="auto">{last.text.slice(0, 300)}</span>
          {#if shape.comments.length > 1}<small class="muted">
              {commentsText(shape.comments.length)}
            </small>{/if}
        </button>
      </div>
    {/snippet}
  </LongList>
</SidePanel>

<style>
  button {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
    width: 100%;
    padding: var(--space-2) var(--space-3);
    border: 1px solid var(--border);
    border-radius: var(--radius);
    text-align: start;
  }

  @media (hover: hover) {
    button:hover {
      background: var(--sunken);
    }
  }

  small {
    font-size: var(--text-small);
  }

  .about {
    padding-inline-start: var(--space-2);
    border-inline-start: 2px solid var(--border-strong);
  }

  .words {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }

  .mark {
    --icon: 13px;
    display: grid;
    flex: none;
    padding: 4px;
    border-radius: 50%;
    background: var(--accent);
    color: var(--on-accent);
    forced-color-adjust: none;
  }
</style>
