<!-- @component What `/screen` shows while it has no board: a code to adopt it by, or its name. -->
<script lang="ts">
  import { untrack } from 'svelte'
  import { LIMITS } from '../../../signaling/protocol/limits'
  import { servedVersion } from '../../browser/offline/upgrade'
  import { browserPasses } from '../../browser/storage/store'
  import { t } from '../../core/language/translate'
  import type { Screen } from '../../core/screens/screen'
  import type { JoinCodeHost } from '../../core/sync/join-code/host'
  import CheckSymbol from '../join-code/CheckSymbol.svelte'
  import { explainJoinCode } from '../join-code/explanations'
  import { spaced } from '../join-code/typing'
  import Button from '../kit/Button.svelte'
  import Field from '../kit/Field.svelte'

  const RETRY_MILLISECONDS = 5000
  const UPGRADE_MILLISECONDS = 60_000

  const { screen, codeHost, reload }: { screen: Screen; codeHost?: JoinCodeHost; reload: () => unknown } =
    $props()
  const { instructions, symbol } = untrack(() => screen)
  const joinCode = untrack(() => codeHost?.state)
  const trouble = $derived($joinCode?.name === 'closed' ? $joinCode.trouble : null)
  let accessCode = $state('')
  let hasTried = $state(false)

  function unlock(event: SubmitEvent): void {
    event.preventDefault()
    browserPasses.keepCode(accessCode)
    hasTried = true
    codeHost?.open()
  }

  // Nobody is there to ask for a new code when one has expired.
  $effect(() => {
    if (!trouble || trouble === 'locked') return
    const timer = setTimeout(() => codeHost?.open(), RETRY_MILLISECONDS)
    return () => clearTimeout(timer)
  })

  $effect(() => {
    const look = async (): Promise<unknown> => (await servedVersion()) === 'another' && reload()
    const timer = setInterval(look, UPGRADE_MILLISECONDS)
    return () => clearInterval(timer)
  })
</script>

<svelte:head><title>{t('Screen')} · Meshboard</title></svelte:head>

<main>
  <img src="./logo.svg" alt="Meshboard" />
  {#if !$joinCode}
    <h1><bdi>{$instructions?.name}</bdi></h1>
    <p class="muted">{t('This screen has no board to show. Choose one for it on the team’s Home.')}</p>
  {:else}
    <h1>{t('Set up this screen')}</h1>
    {#if $joinCode.name === 'open'}
      <p class="muted">
        {t('On your own device, open a board, choose Share and then “Show on a screen”, and type this code.')}
      </p>
      <p class="code" role="status" aria-label={t('Screen code')}>{spaced($joinCode.code)}</p>
      <div class="symbol">
        {#if $symbol}<CheckSymbol symbol={$symbol} />{/if}
      </div>
    {:else if trouble === 'locked'}
      <form onsubmit={unlock}>
        <Field
          label={t('Access code')}
          type="password"
          required
          maxlength={LIMITS.accessCodeLength}
          hint={explainJoinCode(trouble)}
          error={hasTried ? t('That is not the access code.') : undefined}
          bind:value={accessCode}
        >
          <Button type="submit" variant="primary">{t('Connect')}</Button>
        </Field>
      </form>
    {:else}
      <p class="muted" role="status">
        {$joinCode.name === 'opening' ? t('Calling the server.') : explainJoinCode(trouble ?? 'lost')}
      </p>
    {/if}
  {/if}
</main>

<style>
  main {
    --symbol: min(14vw, 10vh);
    display: flex;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: 3vmin;
    min-height: 100dvh;
    padding: var(--space-5);
    font-size: clamp(1rem, 3vmin, 4rem);
    text-align: center;
    overflow-wrap: anywhere;
  }

  img {
    width: 2.5em;
  }

  h1 {
    font-size: 1.75em;
    font-weight: 600;
  }

  .muted {
    max-width: 32em;
    text-wrap: balance;
    word-break: auto-phrase;
  }

  .code {
    color: var(--accent);
    font-size: min(19vw, 24vh);
    font-variant-numeric: tabular-nums;
    font-weight: 700;
    line-height: 1.1;
    white-space: nowrap;
  }

  .symbol {
    height: calc(var(--symbol) * 1.2);
  }

  form {
    font-size: var(--text-large);
    text-align: start;
  }
</style>
