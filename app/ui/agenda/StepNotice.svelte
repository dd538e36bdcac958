<!-- @component The step that the room is at, for those who have no bar. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check'
  import { t } from '../../core/language/translate'
  import { doneMark } from '../../workshop/agenda/agenda'
  import { chromeMode } from '../chrome/panels'
  import Button from '../kit/Button.svelte'
  import { tooltip } from '../kit/tooltip'
  import { isBarShown } from '../presenting/bar'
  import type { AgendaHost } from './host'
  import { nameOfStep } from './wording'

  const { host }: { host: AgendaHost } = $props()
  const { editor, doneWith, presenting } = $derived(host)
  const { position } = $derived(host.agenda)
  const mark = $derived($position && doneMark($position))
  const isDone = $derived($doneWith === mark)

  function show(): void {
    const frame = $position && editor.board.get($position.step.frame)
    if (frame) presenting.following.visit(frame)
  }
</script>

{#if $position && !$isBarShown}
  <div class="island" role="group" aria-label={t('Agenda')}>
    <button type="button" class="row" {@attach tooltip(t('Go to this step'))} onclick={show}>
      <span class="muted">{$position.index + 1}/{$position.count}</span>
      <bdi class="truncated" aria-live="polite">{nameOfStep(editor.board, $position.step)}</bdi>
    </button>
    {#if !editor.board.readOnly && $chromeMode === 'full'}
      <Button
        icon={isDone ? Check : undefined}
        aria-pressed={isDone}
        onclick={() => doneWith.set(isDone ? null : mark)}
      >
        {t('I’m done')}
      </Button>
    {/if}
  </div>
{/if}

<style>
  div {
    order: -2;
    max-width: 420px;
  }

  button {
    flex: 1;
    min-width: 0;
    min-height: var(--control);
    padding-inline: var(--space-2);
    border-radius: var(--radius);
    font-weight: 600;
  }

  span {
    font-variant-numeric: tabular-nums;
    font-weight: 500;
  }

  div > :global([aria-pressed='true']) {
    --rest: var(--accent-soft);
    color: var(--accent);
  }

  /* It shares a row with the timer. */
  @media (max-width: 719px) {
    div {
      max-width: calc(100vw - 118px);
    }
  }
</style>
