<!-- @component Takes the code that a new screen shows, and finds the screen as soon as all of it is typed. -->
<script lang="ts">
  import { browserJoinCodePorts } from '../../browser/network/join-code-ports'
  import { t } from '../../core/language/translate'
  import { findScreen, type Search } from '../../core/screens/adoption'
  import type { Found } from '../../core/screens/screen-list'
  import CheckSymbol from '../join-code/CheckSymbol.svelte'
  import { explainJoinCode } from '../join-code/explanations'
  import { codeIn, typedAddress } from '../join-code/typing'
  import Field from '../kit/Field.svelte'
  import { showError } from '../kit/toasts'
  import { fetchShareAddress } from '../sharing/share-address'
  import { teamOptions } from '../teams/options'

  const { onfound }: { onfound: (screen?: Found) => void } = $props()
  let address = $state(location.href)
  void fetchShareAddress().then((best) => (address = best))
  let typed = $state('')
  let search = $state.raw<Search>()
  const code = $derived(codeIn(typed))
  const trouble = $derived(search?.name === 'failed' && search.trouble)
  const error = $derived(
    trouble === 'unknown' || trouble === 'dismissed' || trouble === 'host-left'
      ? t('No screen has this code. Check the digits, and type them again.')
      : trouble
        ? explainJoinCode(trouble)
        : undefined,
  )

  $effect(() => {
    if (!code) return
    const { result, cancel } = findScreen(code, browserJoinCodePorts, teamOptions)
    let isWanted = true
    result.then((outcome) => {
      if (!isWanted) return
      search = outcome
      if (outcome.name === 'found') onfound(outcome.screen)
    }, showError)
    return () => {
      cancel()
      isWanted = false
      search = undefined
      onfound()
    }
  })
</script>

<Field
  label={t('Screen code')}
  inputmode="numeric"
  placeholder="000 000"
  hint={t('Open {address} on the screen to get its code.', { address: typedAddress(address, 'screen') })}
  bind:value={typed}
  {error}
/>
<div role="status" class={{ 'visually-hidden': !code || error }}>
  {#if search?.name === 'found'}
    <div class="row found">
      <CheckSymbol symbol={search.symbol} />
      <p>{t('Go on only if the screen shows the same four pictures.')}</p>
    </div>
  {:else if code && !search}
    <p class="muted">{t('Looking for the screen…')}</p>
  {/if}
</div>

<style>
  .found {
    flex-wrap: wrap;
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--accent-soft);
  }

  .found p {
    flex: 1 1 12rem;
  }
</style>
