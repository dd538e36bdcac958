<!-- @component The agenda's part of the bar: the step, Back and Next. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left'
  import ListOrdered from '@lucide/svelte/icons/list-ordered'
  import { t } from '../../core/language/translate'
  import Button from '../kit/Button.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import { tooltip } from '../kit/tooltip'
  import { conduct, conductorOf } from './conducting'
  import type { AgendaHost } from './host'
  import { nameOfStep } from './wording'

  const { host, isPresenting }: { host: AgendaHost; isPresenting: boolean } = $props()
  const { board, commands } = $derived(host.editor)
  const { steps, position } = $derived(host.agenda)
  const { isSettling } = $derived(conductorOf(host))
  const coming = $derived($steps[($position?.index ?? -1) + 1])
</script>

{#if $steps.length > 0 || !isPresenting}
  <div class={['part', { running: $position }]}>
    {#if $position}
      <IconButton
        label={t('Previous step')}
        icon={ChevronLeft}
        disabled={$position.index === 0}
        aria-disabled={$isSettling}
        onclick={() => conduct(host, (conductor) => conductor.back())}
      />
      <button
        type="button"
        class="step row"
        {@attach tooltip(t('Agenda'))}
        onclick={() => commands.run('work.agenda')}
      >
        <span class="muted">{$position.index + 1}/{$position.count}</span>
        <bdi class="truncated" aria-live="polite">{nameOfStep(board, $position.step)}</bdi>
      </button>
    {:else if !isPresenting}
      <Button variant="quiet" icon={ListOrdered} onclick={() => commands.run('work.agenda')}>
        {t('Agenda')}
      </Button>
    {/if}
    {#if $steps.length > 0}
      <Button
        variant="primary"
        aria-disabled={$isSettling}
        title={coming && nameOfStep(board, coming)}
        onclick={() => conduct(host, (conductor) => conductor.next())}
      >
        {!$position ? t('Start the agenda') : coming ? t('Next') : t('Finish')}
      </Button>
    {/if}
  </div>
{/if}

<style>
  /* Its width is fixed, so that Next stays under the pointer from step to step. */
  .step {
    width: 220px;
    height: var(--control);
    padding-inline: var(--space-2);
    border-radius: var(--radius);
    font-weight: 600;
  }

  .step:hover {
    background: var(--hover);
  }

  span {
    font-variant-numeric: tabular-nums;
    font-weight: 500;
  }

  @media (max-width: 719px) {
    .running {
      flex: 1 0 100%;
    }

    .step {
      flex: 1;
      min-width: 0;
    }
  }
</style>
