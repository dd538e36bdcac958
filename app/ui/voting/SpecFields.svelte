<!-- @component The fields of a form that say what a vote or a poll asks. -->
<script lang="ts">
  import { MOST, newSpec, type RoundSpec } from '../../core/board/voting/spec'
  import { t } from '../../core/language/translate'
  import Field from '../kit/Field.svelte'
  import Segmented from '../kit/Segmented.svelte'

  let { spec = $bindable() }: { spec: RoundSpec } = $props()
  const id = $props.id()

  const kinds = [
    { value: 'dots', label: t('Dots') },
    { value: 'choice', label: t('Choices') },
    { value: 'scale', label: t('Rating') },
    { value: 'cards', label: t('Estimate') },
  ] as const
  /** What was typed for each kind, so that a look at another loses nothing. */
  const typed: Partial<Record<RoundSpec['kind'], RoundSpec>> = {}

  function choose(kind: RoundSpec['kind']): void {
    typed[spec.kind] = spec
    spec = { ...(typed[kind] ?? newSpec(kind)), question: spec.question }
  }

  function change(fields: object): void {
    spec = { ...spec, ...fields }
  }

  const checked = (choices: readonly string[]) => (field: HTMLTextAreaElement) => {
    const given = choices.map((choice) => choice.trim()).filter(Boolean)
    const isSound =
      given.length >= 2 &&
      given.length <= MOST.choices &&
      given.every(({ length }) => length <= MOST.choiceLength)
    const limits = { most: MOST.choices, length: MOST.choiceLength }
    field.setCustomValidity(
      isSound ? '' : t('Give 2 to {most} choices, each of at most {length} characters.', limits),
    )
  }
</script>

<Segmented label={t('Kind of question')} options={kinds} value={spec.kind} onchange={choose} />
<Field
  label={t('Question')}
  maxlength={MOST.questionLength}
  dir="auto"
  data-autofocus
  bind:value={() => spec.question, (question) => change({ question })}
/>
{#if spec.kind === 'dots'}
  <Field
    label={t('Dots for each person')}
    type="number"
    min="1"
    max={MOST.dots}
    required
    value={String(spec.budget)}
    onchange={({ currentTarget }) => change({ budget: Number(currentTarget.value) })}
  />
{:else if spec.kind === 'choice'}
  <div>
    <label for={id}>{t('Choices, one on each line')}</label>
    <textarea
      {id}
      class="input"
      rows="4"
      dir="auto"
      value={spec.choices.join('\n')}
      oninput={({ currentTarget }) => change({ choices: currentTarget.value.split('\n') })}
      {@attach checked(spec.choices)}></textarea>
  </div>
{:else if spec.kind === 'scale'}
  <Field
    label={t('From 1 to')}
    type="number"
    min="2"
    max={MOST.scale}
    required
    value={String(spec.max)}
    onchange={({ currentTarget }) => change({ max: Number(currentTarget.value) })}
  />
{:else}
  <p class="muted">{t('Everyone picks a planning poker card: 0, 1, 2, 3, 5, 8, 13, 21 or “?”.')}</p>
{/if}

<style>
  div {
    display: grid;
    gap: var(--space-1);
  }

  label {
    font-weight: 500;
  }

  textarea {
    height: auto;
    padding-block: var(--space-2);
    resize: vertical;
  }
</style>
