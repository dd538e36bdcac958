<!-- @component The comments on one shape or spot, and the field for the next. -->
<script lang="ts">
  import ArrowLeft from '@lucide/svelte/icons/arrow-left'
  import Check from '@lucide/svelte/icons/check'
  import { untrack } from 'svelte'
  import { SvelteSet } from 'svelte/reactivity'
  import { isOwnComment } from '../../core/board/guest-edit'
  import { kindOf } from '../../core/board/kinds'
  import { LIMITS } from '../../core/board/shape'
  import { t } from '../../core/language/translate'
  import { addComment, addPin, hasOpenThread, lastingId, setResolved } from '../../workshop/comments/comments'
  import NameQuestion from '../changes/NameQuestion.svelte'
  import { isOnScreen } from '../changes/on-screen'
  import SidePanel from '../chrome/SidePanel.svelte'
  import { following } from '../history/following'
  import Button from '../kit/Button.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import { isTouch } from '../kit/media'
  import Composer from '../workshop/Composer.svelte'
  import { wordsOf } from '../workshop/wording'
  import CommentView from './CommentView.svelte'
  import type { Discussion, Topic } from './discussion'

  interface Props {
    discussion: Discussion
    topic: Exclude<Topic, { is: 'list' }>
    onclose: () => void
  }

  const { discussion, topic: given, onclose }: Props = $props()
  const topic = untrack(() => given)
  const { editor, marked, unseen, drafts, naming } = $derived(discussion)
  const { board, editable, author } = $derived(editor)
  const { standingOf } = $derived(unseen)
  const id = topic.is === 'thread' ? topic.shape : ''
  const linked = topic.is === 'thread' && topic.comment ? lastingId(topic.comment) : undefined
  const followed = $derived(following(board, () => board.get(id)))
  const shape = $derived($marked.find((one) => one.id === id) ?? ($followed && board.get(id)))
  const comments = $derived(shape?.comments ?? [])
  const { isGuest } = $derived(board)
  const mayResolve = $derived(
    $editable && (!$isGuest || comments.every((one) => isOwnComment(board, id, one))),
  )
  const isGone = $derived(topic.is === 'thread' && !shape)
  const title = $derived(shape && !kindOf(shape).isPin ? wordsOf(shape) : t('Comments'))
  /** What was unread keeps its mark for as long as the thread is open. */
  const fresh = new SvelteSet<string>()

  $effect(() => {
    const unread = $isOnScreen ? comments.filter((comment) => $standingOf(comment) !== 'read') : []
    for (const comment of unread) fresh.add(comment.id)
    untrack(() => unseen.markRead(unread))
  })

  function send(text: string): void {
    naming.settle()
    if (topic.is === 'thread') return addComment(board, id, author(), text)
    discussion.open({ is: 'thread', shape: addPin(board, topic.point, author(), text) })
  }

  /** Starts at what was linked to or is new, and else at the field. */
  function startReading(end: HTMLElement): void {
    const panel = end.closest('aside')
    if (!$isTouch || comments.length === 0) panel?.querySelector('textarea')?.focus({ preventScroll: true })
    requestAnimationFrame(() => {
      const first = panel?.querySelector('[data-linked]') ?? panel?.querySelector('[data-new]')
      ;(first ?? end).scrollIntoView({ block: 'nearest' })
    })
  }
</script>

{#snippet heading()}
  <IconButton label={t('All comments')} icon={ArrowLeft} onclick={() => discussion.open({ is: 'list' })} />
  <h3 class="truncated" dir="auto">{title}</h3>
  {#if mayResolve && shape && hasOpenThread(shape)}
    <Button icon={Check} onclick={() => setResolved(board, id, true)}>{t('Resolve')}</Button>
  {:else if mayResolve && comments.length > 0}
    <Button onclick={() => setResolved(board, id, false)}>{t('Reopen')}</Button>
  {/if}
{/snippet}

<SidePanel title={t('Comments')} {heading} {onclose}>
  {#if isGone}
    <p class="muted" role="status">{t('This shape has been deleted.')}</p>
  {:else if shape && comments.length > 0 && !hasOpenThread(shape)}
    <p class="resolved row" role="status"><Check />{t('Resolved')}</p>
  {/if}
  <div role="log" aria-label={t('Comments')}>
    {#each comments as comment (comment.id)}
      <CommentView
        {discussion}
        shape={id}
        {comment}
        isNew={fresh.has(comment.id)}
        isLinked={lastingId(comment.id) === linked}
      />
    {/each}
  </div>
  <div class="stack end" {@attach (end) => untrack(() => startReading(end))}>
    {#if !board.readOnly}
      <NameQuestion {naming} />
      <Composer
        label={comments.length > 0 ? t('Write a reply') : t('Write a comment')}
        {drafts}
        name="comment {id}"
        maxlength={LIMITS.commentLength}
        names={discussion.names}
        disabled={!$editable || isGone || comments.length >= LIMITS.comments}
        onsend={send}
      />
    {/if}
  </div>
</SidePanel>

<style>
  h3 {
    flex: 1;
    margin-inline-start: calc(-1 * var(--space-1));
    font-size: inherit;
    font-weight: 600;
  }

  .resolved {
    --icon: 16px;
    color: var(--success);
    font-weight: 500;
  }

  .end {
    gap: var(--space-2);
  }
</style>
