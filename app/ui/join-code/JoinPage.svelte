<script lang="ts">
  import type { Cancel } from '../../../signaling/platform/clock'
  import { linkTo } from '../../core/access/address'
  import { t } from '../../core/language/translate'
  import { browserJoinCodePorts } from '../../browser/network/join-code-ports'
  import { knock, type KnockState } from '../../core/sync/join-code/guest'
  import { MAX_NAME_LENGTH } from '../../core/sync/presence/profile'
  import Button from '../kit/Button.svelte'
  import Field from '../kit/Field.svelte'
  import { findOtherAddress } from '../sharing/other-address'
  import { profile, rename, restoreProfile } from '../sharing/profile'
  import CheckSymbol from './CheckSymbol.svelte'
  import { explainJoinCode } from './explanations'
  import Page from './Page.svelte'
  import { codeIn } from './typing'

  restoreProfile()
  let typedCode = $state('')
  let typedName = $state('')
  let error = $state<string>()
  let progress = $state.raw<KnockState>()
  let otherAddress = $state<string>()
  let cancel: Cancel | undefined

  function follow(next: KnockState): void {
    progress = next.name === 'ended' ? undefined : next
    error = next.name === 'ended' ? explainJoinCode(next.trouble) : undefined
    if (next.name === 'ended') void findOtherAddress().then((found) => (otherAddress = found))
    if (next.name === 'admitted') location.replace(linkTo(next.grant, new URL('.', location.href).href))
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault()
    const code = codeIn(typedCode)
    if (!code) return void (error = t('A code has six digits.'))
    rename(typedName)
    cancel?.()
    cancel = knock(browserJoinCodePorts, code, profile.get(), follow)
  }

  function giveUp(): void {
    cancel?.()
    progress = undefined
  }
</script>

<Page title={t('Join a board')} width={420}>
  {#if progress?.name === 'waiting'}
    <div class="stack waiting" role="status">
      <CheckSymbol symbol={progress.symbol} />
      <p><strong>{t('Waiting for the host to let you in.')}</strong></p>
      <p class="muted">
        {t(
          'The host’s screen should show these four pictures beside “{name}”. If it shows others, tell the host.',
          { name: $profile.name },
        )}
      </p>
    </div>
    <Button onclick={giveUp}>{t('Cancel')}</Button>
  {:else if progress?.name === 'admitted'}
    <p role="status">{t('Opening the board…')}</p>
  {:else}
    <form class="stack" onsubmit={submit}>
      <div class="digits">
        <Field
          label={t('Join code')}
          inputmode="numeric"
          autofocus
          placeholder="000 000"
          bind:value={typedCode}
          {error}
        />
      </div>
      <Field
        label={t('Your name')}
        maxlength={MAX_NAME_LENGTH}
        placeholder={$profile.name}
        bind:value={typedName}
      />
      <Button type="submit" variant="primary" disabled={!!progress}>
        {progress ? t('Knocking…') : t('Knock')}
      </Button>
    </form>
    {#if otherAddress}
      <a href="{otherAddress}join">{t('Try {address}', { address: new URL(otherAddress).host })}</a>
    {/if}
  {/if}
</Page>

<style>
  form {
    --control: 44px;
    gap: var(--space-4);
  }

  .digits :global(input) {
    font-size: 2rem;
    font-variant-numeric: tabular-nums;
    letter-spacing: 0.1em;
  }

  .waiting {
    --symbol: min(14vw, 4rem);
  }
</style>
