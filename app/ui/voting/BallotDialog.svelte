<!-- @component Voting from a list, for a screen on which the notes are too small to read. -->
<script lang="ts">
  import type { Board } from '../../core/board/board'
  import { inReadingOrder } from '../../core/board/reading-order'
  import { framesInOrder } from '../../core/board/frame-order'
  import { t } from '../../core/language/translate'
  import type { Voting } from '../../workshop/voting/voting'
  import { onChangeThrottled } from '../finding/throttled-changes'
  import Dialog from '../kit/Dialog.svelte'
  import DotStepper from './DotStepper.svelte'
  import LongList from '../workshop/LongList.svelte'
  import ShapeRow from '../workshop/ShapeRow.svelte'
  import { originOf, wordsOf } from '../workshop/wording'

  const { board, voting, onclose }: { board: Board; voting: Voting; onclose: () => void } = $props()
  const { open, mine } = $derived(voting)
  const budget = $derived($open?.spec.kind === 'dots' ? $open.spec.budget : 0)

  let edits = $state(0)
  $effect(() => onChangeThrottled(board, 500, () => edits++))
  $effect(() => void (budget || onclose()))

  const candidates = $derived.by(() => {
    void edits
    const places = new Map<string | null, number>(framesInOrder(board).map(({ id }, index) => [id, index]))
    const placeOf = (frame: string | null): number => places.get(frame) ?? places.size
    return inReadingOrder(voting.candidates()).sort((a, b) => placeOf(a.frame) - placeOf(b.frame))
  })
</script>

<Dialog
  title={$open?.spec.question || t('Vote')}
  description={t('{left} of {budget} dots left', { left: budget - $mine.length, budget })}
  {onclose}
>
  <LongList items={candidates} keyOf={({ id }) => id} empty={t('There are no sticky notes to vote on.')}>
    {#snippet row(shape)}
      <ShapeRow text={wordsOf(shape)} fill={shape.fill} detail={originOf(shape, board)}>
        <DotStepper {voting} {shape} />
      </ShapeRow>
    {/snippet}
  </LongList>
</Dialog>
