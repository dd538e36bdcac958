<script lang="ts">
  import type { Shape } from '../../core/board/shape'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import type { Activities } from '../../workshop/activities'
  import Dialog from '../kit/Dialog.svelte'
  import { goTo } from '../workshop/dialogs'
  import LongList from '../workshop/LongList.svelte'
  import ShapeRow from '../workshop/ShapeRow.svelte'
  import { originOf, votesText, wordsOf } from '../workshop/wording'

  const { editor, activities, onclose }: { editor: Editor; activities: Activities; onclose: () => void } =
    $props()
  const { marked } = $derived(activities)
  const results = $derived.by(() => {
    void $marked
    return activities.voting.results()
  })

  function choose(shape: Shape): void {
    onclose()
    goTo(editor, shape)
  }
</script>

<Dialog title={t('Results of the vote')} size="large" {onclose}>
  <div class="stack">
    <LongList items={results} keyOf={({ shape }) => shape.id} empty={t('Nobody voted.')}>
      {#snippet row({ shape, rank })}
        <ShapeRow
          text="{rank}. {wordsOf(shape)}"
          fill={shape.fill}
          detail={originOf(shape, editor.board)}
          onchoose={() => choose(shape)}
        >
          <strong>{votesText(shape.votes)}</strong>
        </ShapeRow>
      {/snippet}
    </LongList>
  </div>
</Dialog>

<style>
  /* It is read off a projector. */
  div {
    font-size: clamp(var(--text-body), 1.3vw, 1.75rem);
  }

  strong {
    padding-inline-end: var(--space-1);
    color: var(--accent);
    white-space: nowrap;
  }
</style>
