<script lang="ts">
  import { t } from '../../core/language/translate'
  import type { Timer } from '../../workshop/presenting/timer'
  import Button from '../kit/Button.svelte'
  import Dialog from '../kit/Dialog.svelte'
  import Field from '../kit/Field.svelte'

  const USUAL_MINUTES = [1, 2, 3, 5, 10, 15]

  const { timer, onclose }: { timer: Timer; onclose: () => void } = $props()
  let typed = $state('5')

  function start(minutes: number): void {
    timer.start(minutes * 60_000)
    onclose()
  }

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault()
    start(Number(typed))
  }
</script>

<Dialog
  title={t('Timer')}
  description={t('Everyone on the board sees it count down.')}
  size="small"
  {onclose}
>
  <div>
    {#each USUAL_MINUTES as minutes (minutes)}
      <Button onclick={() => start(minutes)}>{t('{minutes} min', { minutes })}</Button>
    {/each}
  </div>
  <form {onsubmit}>
    <Field label={t('Minutes')} type="number" min="0.05" max="1440" step="any" required bind:value={typed}>
      <Button type="submit" variant="primary">{t('Start')}</Button>
    </Field>
  </form>
</Dialog>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    gap: var(--space-2);
  }
</style>
