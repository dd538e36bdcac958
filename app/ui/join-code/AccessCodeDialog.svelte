<script lang="ts">
  import { untrack } from 'svelte'
  import { LIMITS } from '../../../signaling/protocol/limits'
  import { browserPasses } from '../../browser/storage/store'
  import { t } from '../../core/language/translate'
  import Button from '../kit/Button.svelte'
  import Dialog from '../kit/Dialog.svelte'
  import Field from '../kit/Field.svelte'
  import type { Sharing } from '../../core/sharing/sharing'
  import { explainJoinCode } from './explanations'

  const { sharing, onclose }: { sharing: Sharing; onclose: () => void } = $props()
  let typed = $state('')
  let error = $state<string>()
  let isChecking = $state(false)

  function submit(event: SubmitEvent): void {
    event.preventDefault()
    browserPasses.keepCode(typed)
    error = undefined
    sharing.retry()
    isChecking = true
  }

  $effect(() =>
    sharing.status.subscribe(({ connection }) => {
      if (connection.name === 'joined') return onclose()
      if (!('trouble' in connection) || !untrack(() => isChecking)) return
      const isRefused = connection.trouble === 'locked'
      // A try that was already on its way did not show the code, and the next one will.
      if (isRefused && browserPasses.credentialsFor(sharing.access.get().room).code) return
      isChecking = false
      error = isRefused
        ? t('That is not the access code.')
        : explainJoinCode(connection.trouble === 'guessing' ? 'guessing' : 'lost')
    }),
  )
</script>

<Dialog title={t('Access code')} size="small" {onclose}>
  <p>
    {t(
      'Ask whoever runs this server for it. You need it once in this browser, and people whom you send a link never do.',
    )}
  </p>
  <form onsubmit={submit}>
    <Field
      label={t('Access code')}
      hideLabel
      type="password"
      required
      maxlength={LIMITS.accessCodeLength}
      data-autofocus
      bind:value={typed}
      {error}
    >
      <Button type="submit" variant="primary" disabled={isChecking}>{t('Connect')}</Button>
    </Field>
  </form>
  <p class="muted">
    {t(
      'Without it you can still draw, and the board connects whenever someone who has been let in is on it.',
    )}
  </p>
</Dialog>
