<!-- @component One comment, which its writer can edit or delete. -->
<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis'
  import Link from '@lucide/svelte/icons/link'
  import Pencil from '@lucide/svelte/icons/pencil'
  import Trash from '@lucide/svelte/icons/trash-2'
  import { tick } from 'svelte'
  import { isOwnComment } from '../../core/board/guest-edit'
  import { LIMITS, type Comment } from '../../core/board/shape'
  import { t } from '../../core/language/translate'
  import { editComment, lastingId, removeComment } from '../../workshop/comments/comments'
  import { spansOf } from '../../workshop/comments/spans'
  import Button from '../kit/Button.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import type { MenuGroups } from '../kit/menu'
  import Menu from '../kit/Menu.svelte'
  import Composer from '../workshop/Composer.svelte'
  import Byline from './Byline.svelte'
  import type { Discussion } from './discussion'

  interface Props {
    discussion: Discussion
    shape: string
    comment: Comment
    isNew: boolean
    /** A link led to it. */
    isLinked: boolean
  }

  const { discussion, shape, comment, isNew, isLinked }: Props = $props()
  const { editor, drafts, unseen } = $derived(discussion)
  const { board, editable } = $derived(editor)
  const { people } = $derived(unseen)
  const draft = $derived(`edit ${comment.id}`)
  const spans = $derived(spansOf(comment.text, [...$people.myNames, ...discussion.names()]))
  let isEditing = $derived(drafts.get()[draft] !== undefined)
  let article: HTMLElement

  async function startEditing(): Promise<void> {
    drafts.setKey(draft, comment.text)
    isEditing = true
    await tick()
    // After the menu has handed the focus back to its button.
    requestAnimationFrame(() => article.querySelector('textarea')?.focus())
  }

  function stopEditing(): void {
    drafts.setKey(draft, undefined)
    isEditing = false
    article.closest('aside')?.focus()
  }

  function save(text: string): void {
    stopEditing()
    editComment(board, shape, comment, text)
  }

  function remove(): void {
    removeComment(board, shape, comment.id)
    if (!board.get(shape)) discussion.open({ is: 'list' })
  }

  function groups(): MenuGroups {
    const copy = (): void => discussion.copyLink({ shape, comment: lastingId(comment.id) })
    const own = [
      { label: t('Edit'), icon: Pencil, run: () => void startEditing() },
      { label: t('Delete'), icon: Trash, danger: true, run: remove },
    ]
    const link = [{ label: t('Copy link'), icon: Link, run: copy }]
    const isMine = board.isGuest.get()
      ? isOwnComment(board, shape, comment)
      : $people.myNames.has(comment.author)
    return $editable && isMine ? [link, own] : [link]
  }
</script>

<article bind:this={article} data-new={isNew || undefined} data-linked={isLinked || undefined}>
  <div class="row">
    <Byline name={comment.author} at={comment.at} isEdited={comment.edited === true} />
    {#if isNew}<small>{t('New')}</small>{/if}
    <Menu label={t('More actions')} align="end" {groups}>
      {#snippet trigger(props)}<IconButton {...props} label={t('More actions')} icon={Ellipsis} />{/snippet}
    </Menu>
  </div>
  {#if isEditing}
    <Composer
      label={t('Edit the comment')}
      {drafts}
      name={draft}
      maxlength={LIMITS.commentLength}
      names={discussion.names}
      disabled={!$editable}
      onsend={save}
      oncancel={stopEditing}
    />
    <Button variant="quiet" onclick={stopEditing}>{t('Cancel')}</Button>
  {:else}
    <!-- prettier-ignore -->
    <p dir="auto">{#each spans as { text, link, mention }, index (index)}{#if link}<a href={link} target="_blank" rel="noreferrer">{text}</a>{:else if mention}<b class={{ me: $people.myNames.has(mention) }}>{text}</b>{:else}{text}{/if}{/each}</p>
  {/if}
</article>

<style>
  article {
    margin-inline: calc(-1 * var(--space-2));
    padding: 0 0 var(--space-2) var(--space-2);
    border-radius: var(--radius);
  }

  [data-linked] {
    background: color-mix(in srgb, var(--hover) 60%, transparent);
  }

  small {
    color: var(--accent);
    font-size: var(--text-small);
    font-weight: 600;
  }

  p {
    margin-top: calc(-1 * var(--space-1));
    padding-inline: var(--space-6) var(--space-2);
    white-space: pre-wrap;
    -webkit-user-select: text;
    user-select: text;
  }

  b {
    color: var(--accent);
    font-weight: 600;
  }

  .me {
    padding: 1px 3px;
    border-radius: var(--space-1);
    background: var(--accent-soft);
  }
</style>
