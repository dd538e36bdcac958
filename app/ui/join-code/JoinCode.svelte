<!-- @component The short address and the code, or why there is none. -->
<script lang="ts">
  import { systemClock } from '../../../signaling/platform/clock'
  import { t } from '../../core/language/translate'
  import type { JoinCodeHost } from '../../core/sync/join-code/host'
  import Button from '../kit/Button.svelte'
  import { explainJoinCode } from './explanations'
  import { spaced, typedAddress } from './typing'

  const { codeHost, address }: { codeHost: JoinCodeHost; address: string } = $props()
  const joinCode = $derived(codeHost.state)
  const typed = $derived(typedAddress(address))
  let now = $state(systemClock.now())

  $effect(() => {
    const timer = setInterval(() => (now = systemClock.now()), 1000)
    return () => clearInterval(timer)
  })
</script>

<div class="way">
  <p class="step muted">{t('On a laptop, go to')}</p>
  <p class="address" style:--length={typed.length}>{typed}</p>
  {#if $joinCode.name === 'open'}
    <p class="step muted">{t('and type the code')}</p>
    <p class="code" aria-label={t('Join code')} role="status">{spaced($joinCode.code)}</p>
    <div class="row">
      <p class="muted">
        {t('{minutes, plural, one {Good for # more minute.} other {Good for # more minutes.}}', {
          minutes: Math.max(1, Math.round(($joinCode.expiresAt - now) / 60_000)),
        })}
      </p>
      <Button variant="quiet" onclick={() => codeHost.close()}>{t('End this code')}</Button>
    </div>
  {:else if $joinCode.name === 'closed'}
    <div class="stack instead">
      <p class="step" role="alert">
        {$joinCode.trouble ? explainJoinCode($joinCode.trouble) : t('The code has been ended.')}
      </p>
      <Button variant="primary" onclick={() => codeHost.open()}>{t('Get a new code')}</Button>
    </div>
  {:else}
    <p class="step instead" role="status">
      {$joinCode.name === 'opening' ? t('Calling the server.') : t('The server cannot be reached.')}
    </p>
  {/if}
</div>

<style>
  .way {
    container-type: inline-size;
  }

  .step {
    font-size: var(--step, clamp(1rem, 2.8vmin, 2.5rem));
  }

  .address {
    margin-bottom: 1.5vmin;
    font-size: clamp(1.1rem, 165cqi / var(--length), var(--address, 7vmin));
    font-weight: 600;
    line-height: 1.2;
    overflow-wrap: anywhere;
  }

  .code {
    color: var(--accent);
    font-size: min(21cqi, var(--code, 17vh));
    font-variant-numeric: tabular-nums;
    font-weight: 700;
    line-height: 1.1;
    white-space: nowrap;
  }

  .instead {
    align-items: start;
    padding-block: 4vmin;
  }
</style>
