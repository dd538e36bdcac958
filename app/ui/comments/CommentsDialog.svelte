<script lang="ts">
  import { tick } from 'svelte'
  import { inReadingOrder } from '../../core/board/reading-order'
  import type { Shape } from '../../core/board/shape'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import { hasOpenThread } from '../../workshop/comments/comments'
  import type { Activities } from '../../workshop/activities'
  import Dialog from '../kit/Dialog.svelte'
  import Segmented from '../kit/Segmented.svelte'
  import { goTo, showThread } from '../workshop/dialogs'
  import LongList from '../workshop/LongList.svelte'
  import ShapeRow from '../workshop/ShapeRow.svelte'
  import { commentsText, wordsOf } from '../workshop/wording'

  const { editor, activities, onclose }: { editor: Editor; activities: Activities; onclose: () => void } =
    $props()
  const { marked } = $derived(activities)
  const options = [
    { value: true, label: t('Unresolved') },
    { value: false, label: t('Resolved') },
  ]
  let showsOpen = $state(true)
  const threads = $derived(
    inReadingOrder(
      $marked.filter((shape) => shape.comments.length > 0 && hasOpenThread(shape) === showsOpen),
    ),
  )

  const latestOn = ({ comments }: Shape): string =>
    comments
      .slice(-1)
      .map(({ author, text }) => `${author}: ${text.slice(0, 200)}`)
      .join()

  async function choose(shape: Shape): Promise<void> {
    onclose()
    await tick()
    goTo(editor, shape)
    showThread(editor, activities, shape)
  }
</script>

<Dialog title={t('All comments')} isHigh {onclose}>
  <Segmented label={t('Comments')} {options} bind:value={showsOpen} />
  <LongList
    items={threads}
    keyOf={({ id }) => id}
    empty={t('There are none. To comment, select a shape and choose Comment in its menu.')}
  >
    {#snippet row(shape)}
      <ShapeRow
        text={wordsOf(shape)}
        fill={shape.fill}
        detail={latestOn(shape)}
        onchoose={() => choose(shape)}
      >
        <span class="muted">{commentsText(shape.comments.length)}</span>
      </ShapeRow>
    {/snippet}
  </LongList>
</Dialog>
