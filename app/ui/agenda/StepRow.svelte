<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down'
  import ArrowUp from '@lucide/svelte/icons/arrow-up'
  import Ellipsis from '@lucide/svelte/icons/ellipsis'
  import Play from '@lucide/svelte/icons/play'
  import Trash from '@lucide/svelte/icons/trash-2'
  import { moveStep, removeStep, type Step } from '../../core/agenda/steps'
  import { t } from '../../core/language/translate'
  import IconButton from '../kit/IconButton.svelte'
  import Menu from '../kit/Menu.svelte'
  import type { MenuGroups } from '../kit/menu'
  import { describeActivity } from './activity-choices'
  import { conduct } from './conducting'
  import type { AgendaHost } from './host'
  import StepFields from './StepFields.svelte'
  import { nameOfStep } from './wording'

  interface Props {
    host: AgendaHost
    step: Step
    index: number
    isOpen: boolean
    /** With the key of the step whose fields should show. */
    onopen: (key: string | null) => void
  }

  const { host, step, index, isOpen, onopen }: Props = $props()
  const { board, view } = $derived(host.editor)
  const { steps, position } = $derived(host.agenda)
  const name = $derived(nameOfStep(board, step))
  const details = $derived(
    [
      step.minutes > 0 && t('{minutes} min', { minutes: step.minutes }),
      step.activity && describeActivity(step.activity),
      board.get(step.frame)?.covered && t('Covered'),
    ].filter(Boolean),
  )

  function toggle(): void {
    if (!isOpen) view.glideTo(view.fitting(board.get(step.frame)))
    onopen(isOpen ? null : step.key)
  }

  const menu = (): MenuGroups => [
    [{ label: t('Take everyone to this step'), icon: Play, run: () => conduct(host, (one) => one.go(step)) }],
    [
      {
        label: t('Move up'),
        icon: ArrowUp,
        disabled: index === 0,
        run: () => moveStep(board, step, index - 1),
      },
      {
        label: t('Move down'),
        icon: ArrowDown,
        disabled: index === $steps.length - 1,
        run: () => moveStep(board, step, index + 1),
      },
    ],
    [{ label: t('Delete'), icon: Trash, danger: true, run: () => removeStep(board, step) }],
  ]
</script>

<li class={{ open: isOpen }} aria-current={$position?.index === index ? 'step' : undefined}>
  <div class="row">
    <button type="button" class="row" aria-expanded={isOpen} onclick={toggle}>
      <span class="number">{index + 1}</span>
      <span class="words">
        <bdi class="truncated">{name}</bdi>
        <small class="muted truncated">{details.join(' · ')}</small>
      </span>
    </button>
    <Menu label={name} groups={menu} align="end">
      {#snippet trigger(props)}
        <IconButton {...props} label={t('Actions for {name}', { name })} icon={Ellipsis} />
      {/snippet}
    </Menu>
  </div>
  {#if isOpen}<StepFields editor={host.editor} {step} onmoved={onopen} />{/if}
</li>

<style>
  li {
    padding: var(--space-1);
    border-radius: var(--radius);
  }

  .open,
  li:hover {
    background: var(--sunken);
  }

  button {
    flex: 1;
    min-width: 0;
    min-height: var(--control);
    border-radius: var(--radius);
    text-align: start;
  }

  .number {
    display: grid;
    flex: none;
    place-items: center;
    min-width: 28px;
    height: 28px;
    border-radius: 14px;
    background: var(--accent-soft);
    color: var(--accent);
    font-weight: 600;
  }

  [aria-current] .number {
    background: var(--accent);
    color: var(--on-accent);
  }

  .words {
    display: grid;
  }

  bdi {
    font-weight: 500;
  }
</style>
