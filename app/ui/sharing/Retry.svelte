<!-- @component When the server is next tried, and a button to try it now. -->
<script lang="ts">
  import { systemClock } from '../../../signaling/platform/clock'
  import { t } from '../../core/language/translate'
  import { MAX_ATTEMPTS } from '../../core/sync/backoff'
  import type { ConnectionState } from '../../core/sync/server/connection'
  import Button from '../kit/Button.svelte'

  const { connection, onretry }: { connection: ConnectionState; onretry: () => void } = $props()
  const retryAt = $derived(connection.name === 'waiting' ? connection.retryAt : null)
  let seconds = $state(0)

  $effect(() => {
    if (retryAt === null) return
    const count = (): number => (seconds = Math.max(1, Math.ceil((retryAt - systemClock.now()) / 1000)))
    count()
    const timer = setInterval(count, 250)
    return () => clearInterval(timer)
  })
</script>

<!-- A timer is not read out at each tick. -->
<span role="timer" aria-live="off" class="muted">
  {#if connection.name === 'waiting'}
    {t('Retrying in {seconds}s, attempt {attempt} of {attempts}', {
      seconds,
      attempt: connection.attempt,
      attempts: MAX_ATTEMPTS,
    })}
  {:else if connection.name === 'stopped'}
    {t('Stopped trying after {attempts} attempts', { attempts: MAX_ATTEMPTS })}
  {:else}
    {t('Trying now…')}
  {/if}
</span>
<Button onclick={onretry}>{t('Retry now')}</Button>

<style>
  span {
    flex: 1;
    font-variant-numeric: tabular-nums;
  }
</style>
