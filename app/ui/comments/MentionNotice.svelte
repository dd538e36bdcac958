<!-- @component Says that someone has mentioned this person, until they have read it. -->
<script lang="ts">
  import AtSign from '@lucide/svelte/icons/at-sign'
  import X from '@lucide/svelte/icons/x'
  import { t } from '../../core/language/translate'
  import { isReviewing } from '../changes/summary'
  import { chromeMode } from '../chrome/panels'
  import Button from '../kit/Button.svelte'
  import Chip from '../kit/Chip.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import type { Discussion } from './discussion'

  const { discussion }: { discussion: Discussion } = $props()
  const { marked, topic } = $derived(discussion)
  const { standingOf } = $derived(discussion.unseen)
  let putOff = $state.raw<readonly string[]>([])

  const mentions = $derived(
    $marked.flatMap(({ id, comments }) =>
      comments
        .filter((comment) => $standingOf(comment) === 'mention' && !putOff.includes(comment.id))
        .map((comment) => ({ shape: id, comment })),
    ),
  )
  const [first] = $derived(mentions)
</script>

{#if first && !$topic && !$isReviewing && $chromeMode === 'full'}
  <Chip
    icon={AtSign}
    text={mentions.length === 1
      ? t('{name} mentioned you', { name: first.comment.author || t('Someone') })
      : t('{count, plural, one {# comment mentions} other {# comments mention}} you', {
          count: mentions.length,
        })}
  >
    <Button onclick={() => discussion.open({ is: 'thread', shape: first.shape, comment: first.comment.id })}>
      {t('Read')}
    </Button>
    <IconButton
      label={t('Dismiss')}
      icon={X}
      onclick={() => (putOff = [...putOff, ...mentions.map(({ comment }) => comment.id)])}
    />
  </Chip>
{/if}
