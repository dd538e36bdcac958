<!-- @component The fields of one step. What is typed is stored as soon as it is sound. -->
<script lang="ts">
  import * as v from 'valibot'
  import { changeStep, STEP_LIMITS, type Step } from '../../core/agenda/steps'
  import { framesInOrder } from '../../core/board/frame-order'
  import { LIMITS } from '../../core/board/shape'
  import { RoundSpec, tidied } from '../../core/board/voting/spec'
  import { t } from '../../core/language/translate'
  import type { Editor } from '../../editor/editor'
  import { reportingRefusal } from '../../editor/refusals'
  import { groupFramesIn } from '../../workshop/breakouts/breakouts'
  import Checkbox from '../kit/Checkbox.svelte'
  import Field from '../kit/Field.svelte'
  import SpecFields from '../voting/SpecFields.svelte'
  import { ACTIVITY_CHOICES, choiceOf, type ActivityChoice } from './activity-choices'

  type Props = { editor: Editor; step: Step; onmoved: (key: string) => void }
  const { editor, step, onmoved }: Props = $props()
  const { board, view, revision } = $derived(editor)
  const frames = $derived((void $revision, framesInOrder(board)))
  const frame = $derived(frames.find(({ id }) => id === step.frame))
  const groupFrames = $derived((void $revision, groupFramesIn(board, step.frame).length))
  /** A question as it is being typed, with its blank lines and spaces. */
  let typed = $state.raw<RoundSpec>()
  /** What is typed in one field undoes together. */
  let mergeKey = Symbol()

  function change(patch: Parameters<typeof changeStep>[2]): void {
    reportingRefusal(editor.events, () => {
      const key = changeStep(board, step, patch, mergeKey)
      if (!patch.frame) return
      onmoved(key)
      view.glideTo(view.fitting(board.get(patch.frame)))
    })
  }

  function ask(spec: RoundSpec): void {
    typed = spec
    if (v.is(RoundSpec, tidied(spec))) change({ activity: tidied(spec) })
  }

  function leaveField({ target }: FocusEvent): void {
    mergeKey = Symbol()
    if (typed && v.is(RoundSpec, tidied(typed))) typed = undefined
    const isUnsound = (target as Element).matches(':invalid')
    problem = isUnsound ? (target as HTMLInputElement).validationMessage : ''
  }

  let problem = $state('')
</script>

<form
  class="stack"
  onsubmit={(event) => event.preventDefault()}
  onfocusout={leaveField}
  {@attach (form) =>
    void requestAnimationFrame(() => form.parentElement?.scrollIntoView({ block: 'nearest' }))}
>
  <div class="pair">
    <Field
      label={t('Name')}
      maxlength={LIMITS.nameLength}
      placeholder={frame?.text}
      dir="auto"
      bind:value={() => step.name, (name) => change({ name })}
    />
    <Field
      label={t('Minutes')}
      type="number"
      min="0"
      max={STEP_LIMITS.minutes}
      step="any"
      value={step.minutes ? String(step.minutes) : ''}
      onchange={({ currentTarget: field }) =>
        field.validity.valid && change({ minutes: Number(field.value) })}
    />
  </div>
  <label>
    {t('Frame')}
    <select class="input" bind:value={() => step.frame, (frame) => change({ frame })}>
      {#each frames as { id, text }, index (id)}
        <option value={id}>{text || `${t('Frame')} ${index + 1}`}</option>
      {/each}
    </select>
  </label>
  <Checkbox
    label={t('Cover the frame until its step')}
    bind:checked={
      () => !!frame?.covered,
      (covered) =>
        reportingRefusal(editor.events, () => board.edit((edit) => edit.update(step.frame, { covered })))
    }
  />
  <label>
    {t('Activity')}
    <select
      class="input"
      bind:value={
        () => choiceOf(step.activity),
        (choice: ActivityChoice) => (
          (typed = undefined),
          change({ activity: ACTIVITY_CHOICES[choice].make() })
        )
      }
    >
      {#each Object.entries(ACTIVITY_CHOICES) as [value, { label }] (value)}<option {value}>
          {label()}
        </option>{/each}
    </select>
  </label>
  {#if step.activity && 'question' in step.activity}
    {const stored = $derived(step.activity)}
    <SpecFields bind:spec={() => typed ?? stored, ask} />
  {:else if step.activity?.kind === 'breakouts' && groupFrames >= 2}
    <p class="muted">
      {t('Each of the {count} frames inside this one takes a group.', { count: groupFrames })}
    </p>
  {:else if step.activity?.kind === 'breakouts'}
    <Field
      label={t('Number of groups')}
      type="number"
      min="2"
      max={STEP_LIMITS.groups}
      required
      value={String(step.activity.groups)}
      onchange={({ currentTarget: field }) =>
        field.validity.valid && change({ activity: { kind: 'breakouts', groups: Number(field.value) } })}
    />
  {/if}
  {#if problem}<p role="alert">{problem}</p>{/if}
</form>

<style>
  form {
    gap: var(--space-2);
    padding: var(--space-2);
  }

  .pair {
    display: grid;
    grid-template-columns: 1fr 84px;
    gap: var(--space-2);
  }

  label {
    display: grid;
    gap: var(--space-1);
    font-weight: 500;
  }

  select {
    font-weight: 400;
  }

  [role='alert'] {
    color: var(--danger);
  }
</style>
