<!-- @component Every vote and poll, the latest first. The notes show the scores of the one that is unfolded. -->
<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down'
  import ChevronRight from '@lucide/svelte/icons/chevron-right'
  import type { Round } from '../../core/board/voting/rounds'
  import { chartIdOf, MOST, titleOf } from '../../core/board/voting/spec'
  import { figuresLine } from '../../core/board/voting/wording'
  import { t } from '../../core/language/translate'
  import type { Editor } from '../../editor/editor'
  import { runOffAmong } from '../../workshop/voting/run-off'
  import type { Voting } from '../../workshop/voting/voting'
  import SidePanel from '../chrome/SidePanel.svelte'
  import { onChangeThrottled } from '../finding/throttled-changes'
  import Button from '../kit/Button.svelte'
  import { isCompact } from '../kit/media'
  import { goTo } from '../workshop/dialogs'
  import LateAnswers from './LateAnswers.svelte'
  import { askQuestion, shownRound } from './results'
  import RoundResults from './RoundResults.svelte'

  const { editor, voting, onclose }: { editor: Editor; voting: Voting; onclose: () => void } = $props()
  const { board, view, selection } = $derived(editor)
  const { rounds, open, mayLead } = $derived(voting)
  const closed = $derived($rounds.filter(({ isOpen }) => !isOpen))

  $effect(() => onChangeThrottled(board, 500, () => voting.refresh()))
  $effect(() => () => shownRound.set(null))
  // A phone has no room for both the results and the next question.
  $effect(() => open.listen((now, before) => $isCompact && now && now.id !== before?.id && onclose()))

  function runOff(round: Round): void {
    selection.set(runOffAmong(round))
    askQuestion(editor, voting, {
      kind: 'dots',
      question: t('Run-off: {question}', { question: titleOf(round.spec) }).slice(0, MOST.questionLength),
      budget: 1,
    })
  }

  function showChart(round: Round): void {
    if (!board.get(chartIdOf(round.id))) voting.drawAgain(round)
    const card = board.get(chartIdOf(round.id))
    if (card) view.glideTo(view.fitting(card))
  }
</script>

<SidePanel title={t('Votes and polls')} {onclose}>
  {#each closed.toReversed() as round, index (round.id)}
    {const isShown = $derived(round.id === $shownRound)}
    {const hasChart = $derived(!!board.get(chartIdOf(round.id)))}
    <section class="stack">
      <h3>
        <button
          type="button"
          class="row"
          aria-expanded={isShown}
          onclick={() => shownRound.set(isShown ? null : round.id)}
        >
          {#if isShown}<ChevronDown />{:else}<ChevronRight />{/if}
          <span>
            <bdi>{titleOf(round.spec)}</bdi>
            <small class="muted">
              {[t('Round {number}', { number: closed.length - index }), figuresLine(round)]
                .filter(Boolean)
                .join(' · ')}
            </small>
          </span>
        </button>
      </h3>
      <LateAnswers {voting} {round} />
      {#if isShown}
        <div class="row more">
          {#if round.spec.kind === 'dots'}
            {#if $mayLead && !$open && runOffAmong(round).length > 1}
              <Button onclick={() => runOff(round)}>{t('Start a run-off…')}</Button>
            {/if}
          {:else}
            {#if hasChart || ($mayLead && round.voters)}
              <Button onclick={() => showChart(round)}>
                {hasChart ? t('Go to the chart') : t('Draw the chart')}
              </Button>
            {/if}
            {#if $mayLead && !$open}
              <Button onclick={() => askQuestion(editor, voting, round.spec)}>{t('Ask again…')}</Button>
            {/if}
          {/if}
        </div>
        <RoundResults {board} {round} onchoose={(shape) => goTo(editor, shape)} />
      {/if}
    </section>
  {/each}
</SidePanel>

<style>
  section {
    gap: var(--space-2);
  }

  section + section {
    padding-top: var(--space-2);
    border-top: 1px solid var(--border);
  }

  h3 {
    font: inherit;
    font-weight: 600;
  }

  h3 button {
    width: 100%;
    min-height: var(--control);
    border-radius: var(--radius);
    text-align: start;
  }

  small {
    display: block;
    font-size: var(--text-small);
    font-weight: 400;
  }

  .more {
    flex-wrap: wrap;
  }

  .more:not(:has(:global(*))) {
    display: none;
  }

  .more > :global(*) {
    flex: auto;
  }
</style>
