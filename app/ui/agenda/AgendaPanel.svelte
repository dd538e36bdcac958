<!-- @component The agenda's steps, where they are written and put in order. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus'
  import { tick } from 'svelte'
  import { addStep } from '../../core/agenda/steps'
  import { framesInOrder } from '../../core/board/frame-order'
  import { centerOf, containsPoint } from '../../core/board/geometry/bounds'
  import { t } from '../../core/language/translate'
  import { addNextPage } from '../../editor/actions/frames'
  import { reportingRefusal } from '../../editor/refusals'
  import { facilitationOf } from '../../workshop/facilitation'
  import SidePanel from '../chrome/SidePanel.svelte'
  import Button from '../kit/Button.svelte'
  import { conduct } from './conducting'
  import type { AgendaHost } from './host'
  import StepRow from './StepRow.svelte'

  const USUAL_MINUTES = 5

  const { host, onclose }: { host: AgendaHost; onclose: () => void } = $props()
  const { editor } = $derived(host)
  const { board, view, editable } = $derived(editor)
  const { steps, position } = $derived(host.agenda)
  const { mayLead } = $derived(facilitationOf(board))
  const minutes = $derived(Math.round($steps.reduce((sum, step) => sum + step.minutes, 0)))
  let opened = $state<string | null>(null)
  let list = $state<HTMLElement>()

  $effect(() => {
    if ($mayLead && $editable) board.peek()
    else onclose()
  })

  /** In the frame in view, or else the last step's, or else a new one. */
  async function add(): Promise<void> {
    reportingRefusal(editor.events, () => {
      const frames = framesInOrder(board)
      const inView = frames.find((frame) => containsPoint(frame, centerOf(view.freeBounds())))
      const frame = inView?.id ?? $steps.at(-1)?.frame ?? frames[0]?.id ?? addNextPage(editor)
      opened = addStep(board, frame, { name: '', minutes: USUAL_MINUTES })
      if (frames.length === 0) view.glideTo(view.fitting(board.get(frame)))
    })
    await tick()
    list?.querySelector('input')?.focus()
  }

  function start(): void {
    conduct(host, (conductor) => conductor.next())
    onclose()
  }
</script>

<SidePanel title={t('Agenda')} {onclose}>
  {#if $steps.length === 0}
    <p class="muted">
      {t(
        'Plan the workshop in steps. Next takes everyone to a step’s frame, and starts its timer and activity.',
      )}
    </p>
  {:else}
    <p class="muted">
      {t('{count, plural, one {# step} other {# steps}}', { count: $steps.length })} · {t('{minutes} min', {
        minutes,
      })}
    </p>
    <ol bind:this={list}>
      {#each $steps as step, index (step.key)}
        <StepRow {host} {step} {index} isOpen={opened === step.key} onopen={(key) => (opened = key)} />
      {/each}
    </ol>
  {/if}
  {#snippet actions()}
    <Button icon={Plus} onclick={add}>{t('Add a step')}</Button>
    {#if $position}
      <Button onclick={() => conduct(host, (conductor) => conductor.finish())}>{t('Finish now')}</Button>
    {:else if $steps.length > 0}
      <Button variant="primary" onclick={start}>{t('Start the agenda')}</Button>
    {:else}
      <Button onclick={() => editor.commands.run('work.template')}>{t('Add a template…')}</Button>
    {/if}
  {/snippet}
</SidePanel>

<style>
  ol {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
    padding: 0;
    list-style: none;
  }
</style>
