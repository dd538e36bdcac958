<!-- @component The comments on one shape, beside it. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check'
  import Trash from '@lucide/svelte/icons/trash-2'
  import type { Point } from '../../core/board/geometry/point'
  import { LIMITS } from '../../core/board/shape'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import { addComment, hasOpenThread, removeComment, setResolved } from '../../workshop/comments/comments'
  import type { Activities } from '../../workshop/activities'
  import Button from '../kit/Button.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import { isCompact } from '../kit/media'
  import PopoverSheet from '../kit/PopoverSheet.svelte'
  import Composer from '../workshop/Composer.svelte'
  import { wordsOf } from '../workshop/wording'

  interface Props {
    editor: Editor
    activities: Activities
    id: string
    anchor: Point
    onclose: () => void
  }

  const { editor, activities, id, anchor, onclose }: Props = $props()
  const { board, editable, author } = $derived(editor)
  const { marked } = $derived(activities)
  const shape = $derived($marked.find((one) => one.id === id) ?? board.get(id))
  const comments = $derived(shape?.comments ?? [])
  /** A phone has no room beside a shape, and its keyboard takes the lower half. */
  const place = $derived(
    $isCompact
      ? ({ anchor: { x: innerWidth / 2, y: 60 }, side: 'bottom', align: 'center' } as const)
      : ({ anchor, side: 'right', align: 'start' } as const),
  )

  function resolve(): void {
    setResolved(board, id, true)
    onclose()
  }
</script>

<PopoverSheet label={t('Comments')} {...place} {onclose}>
  <div class="stack thread">
    <div class="row">
      <h2 class="truncated" dir="auto">{shape ? wordsOf(shape) : t('This shape has been deleted.')}</h2>
      {#if $editable && shape && hasOpenThread(shape)}
        <Button icon={Check} onclick={resolve}>{t('Resolve')}</Button>
      {:else if $editable && comments.length > 0}
        <Button onclick={() => setResolved(board, id, false)}>{t('Reopen')}</Button>
      {/if}
    </div>
    {#each comments as comment (comment.id)}
      <article class={['row', { muted: comment.resolved }]}>
        <p dir="auto"><strong><bdi>{comment.author}</bdi></strong>{comment.text}</p>
        {#if $editable && comment.author === author()}
          <IconButton label={t('Delete')} icon={Trash} onclick={() => removeComment(board, id, comment.id)} />
        {/if}
      </article>
    {/each}
    {#if !board.readOnly}
      <Composer
        label={comments.length > 0 ? t('Write a reply') : t('Write a comment')}
        drafts={activities.drafts}
        name="comment {id}"
        maxlength={LIMITS.commentLength}
        disabled={!$editable || !shape || comments.length >= LIMITS.comments}
        onsend={(text) => addComment(board, id, author(), text)}
      />
    {/if}
  </div>
</PopoverSheet>

<style>
  .thread {
    width: min(320px, 100vw - 40px);
  }

  h2,
  p {
    flex: 1;
    min-width: 0;
    font-size: inherit;
  }

  p {
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }

  strong {
    display: block;
    font-size: var(--text-small);
  }
</style>
