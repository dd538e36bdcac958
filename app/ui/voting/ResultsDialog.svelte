<!-- @component One round's results during a presentation, which has no side panel. -->
<script lang="ts">
  import type { Board } from '../../core/board/board'
  import { titleOf } from '../../core/board/voting/spec'
  import { figuresLine } from '../../core/board/voting/wording'
  import type { Voting } from '../../workshop/voting/voting'
  import Dialog from '../kit/Dialog.svelte'
  import LateAnswers from './LateAnswers.svelte'
  import RoundResults from './RoundResults.svelte'

  const { board, voting, id, onclose }: { board: Board; voting: Voting; id: string; onclose: () => void } =
    $props()
  const { rounds, open } = $derived(voting)
  const round = $derived($rounds.find((one) => one.id === id))

  $effect(() => open.listen((now, before) => now && now.id !== before?.id && onclose()))
</script>

{#if round}
  <Dialog title={titleOf(round.spec)} size="large" {onclose}>
    <div class="stack">
      <p class="muted">{figuresLine(round)}</p>
      <LateAnswers {voting} {round} />
      <RoundResults {board} {round} />
    </div>
  </Dialog>
{/if}

<style>
  /* It is read off a projector. */
  div {
    font-size: clamp(var(--text-body), 1.3vw, 1.75rem);
  }
</style>
