<!-- @component An open poll, which one tap answers. It folds away for those who want to see the board. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check'
  import ChevronDown from '@lucide/svelte/icons/chevron-down'
  import ChevronUp from '@lucide/svelte/icons/chevron-up'
  import type { Snippet } from 'svelte'
  import type { Round } from '../../core/board/voting/rounds'
  import { optionsOf, titleOf } from '../../core/board/voting/spec'
  import { turnoutText } from '../../core/board/voting/wording'
  import { t } from '../../core/language/translate'
  import type { Voting } from '../../workshop/voting/voting'
  import IconButton from '../kit/IconButton.svelte'

  const { voting, round, children }: { voting: Voting; round: Round; children: Snippet } = $props()
  const { mine, voters, mayAnswer } = $derived(voting)
  const title = $derived(titleOf(round.spec))
  let isFolded = $state(false)
</script>

<div class="island card">
  <div class="row heading">
    <p>
      <bdi role="status">{title}</bdi>
      <small class="muted">
        {turnoutText($voters, round)} · {$mine.length > 0
          ? t('You can still change yours')
          : t('Hidden until the reveal')}
      </small>
    </p>
    {@render children()}
    <IconButton
      label={isFolded ? t('Show the choices') : t('Hide the choices')}
      icon={isFolded ? ChevronDown : ChevronUp}
      onclick={() => (isFolded = !isFolded)}
    />
  </div>
  {#if !isFolded}
    <div role="group" aria-label={title} class={['options', round.spec.kind]}>
      {#each optionsOf(round.spec) as option, index (index)}
        {const isMine = $derived($mine[0] === String(index))}
        <button
          type="button"
          aria-pressed={isMine}
          disabled={!$mayAnswer}
          onclick={() => voting.answer(index)}
        >
          {#if isMine && round.spec.kind === 'choice'}<Check />{/if}<bdi>{option}</bdi>
        </button>
      {/each}
    </div>
  {/if}
</div>

<style>
  .card {
    display: grid;
    gap: var(--space-2);
    width: 560px;
    max-width: 100%;
    padding: var(--space-2);
    animation: appear var(--quick) ease-out;
  }

  .heading {
    gap: var(--space-1);
  }

  p {
    flex: 1;
    min-width: 0;
    padding-inline: var(--space-1);
    font-size: var(--text-large);
    font-weight: 600;
    line-height: 1.25;
    overflow-wrap: anywhere;
  }

  small {
    display: block;
    margin-top: 2px;
    font-size: var(--text-small);
    font-weight: 400;
  }

  .options {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(var(--least, 48px), 1fr));
    gap: 6px;
    max-height: 45dvh;
    margin: -3px;
    padding: 3px;
    overflow: auto;
  }

  .choice {
    --least: 220px;
  }

  button {
    display: flex;
    align-items: center;
    justify-content: center;
    gap: var(--space-2);
    min-height: 48px;
    padding: var(--space-1);
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--sunken);
    font-size: var(--text-large);
    font-weight: 500;
    line-height: 1.25;
    overflow-wrap: anywhere;
  }

  .cards button {
    min-height: 64px;
    font-weight: 600;
  }

  @media (max-width: 719px) {
    .scale,
    .cards {
      --least: max(48px, 17%);
    }
  }

  @media (hover: hover) {
    button:hover:enabled {
      border-color: var(--accent);
    }
  }

  button:disabled {
    color: inherit;
    cursor: default;
  }

  [aria-pressed='true'] {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--on-accent);
  }
</style>
