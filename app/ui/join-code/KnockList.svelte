<script lang="ts">
  import Eye from '@lucide/svelte/icons/eye'
  import Pencil from '@lucide/svelte/icons/pencil'
  import Plus from '@lucide/svelte/icons/plus'
  import X from '@lucide/svelte/icons/x'
  import { t } from '../../core/language/translate'
  import type { JoinCodeHost, Knocker } from '../../core/sync/join-code/host'
  import Button from '../kit/Button.svelte'
  import type { Icon } from '../kit/icon'
  import IconButton from '../kit/IconButton.svelte'
  import Avatar from '../sharing/Avatar.svelte'
  import { nameOf } from '../sharing/wording'
  import CheckSymbol from './CheckSymbol.svelte'

  interface Props {
    codeHost: JoinCodeHost
    canEdit: boolean
    /** Those who knock are this person's own devices, and are let in one at a time, as owners. */
    isForDevices?: boolean
  }

  const { codeHost, canEdit, isForDevices }: Props = $props()
  const { knockers } = $derived(codeHost)

  /** A class has to find itself on one screen. It stays so until the list is empty, so that buttons keep their places. */
  let wasCrowded = false
  const isCrowded = $derived.by(() => (wasCrowded = $knockers.length > (wasCrowded ? 0 : 4)))

  /** Whoever knocks while the button is going down has not been looked at. */
  let seen: readonly Knocker[] | null = null
  const note = (): unknown => (seen = $knockers)

  function admitAll(role: 'editor' | 'viewer'): void {
    for (const knocker of seen ?? $knockers) codeHost.admit(knocker, role)
    seen = null
  }
</script>

{#snippet choice(label: string, icon: Icon, onclick: () => void)}
  {#if isCrowded}<IconButton {label} {icon} {onclick} />{:else}<Button {onclick}>{label}</Button>{/if}
{/snippet}

<section class="stack" data-crowded={isCrowded || undefined}>
  <div class="row head">
    <h2 aria-live="polite">
      {t(
        '{count, plural, =0 {Nobody is knocking} one {# person is knocking} other {# people are knocking}}',
        { count: $knockers.length },
      )}
    </h2>
    <!-- They keep their place, so that no row moves under the pointer when a second person comes. -->
    <div class={['row all', { unneeded: $knockers.length < 2, absent: isForDevices }]}>
      {#if canEdit}
        <Button variant="primary" onpointerdown={note} onkeydown={note} onclick={() => admitAll('editor')}>
          {t('Admit all as editors')}
        </Button>
      {/if}
      <Button onpointerdown={note} onkeydown={note} onclick={() => admitAll('viewer')}>
        {t('Admit all as viewers')}
      </Button>
    </div>
  </div>
  <p class="muted">{t('Admit only people whose screen shows the same four pictures.')}</p>
  <ul>
    {#each $knockers as knocker (knocker)}
      <li aria-label={nameOf(knocker)}>
        <div class="row who">
          {#if !isCrowded}<Avatar profile={knocker.profile} />{/if}
          <strong class={{ truncated: isCrowded }}><bdi>{nameOf(knocker)}</bdi></strong>
          <CheckSymbol symbol={knocker.meeting.symbol} />
        </div>
        <div class="row choices">
          {#if isForDevices}
            {@render choice(t('Add this device'), Plus, () => codeHost.admit(knocker, 'owner'))}
          {:else}
            {#if canEdit}{@render choice(t('Admit as editor'), Pencil, () =>
                codeHost.admit(knocker, 'editor'),
              )}{/if}
            {@render choice(t('Admit as viewer'), Eye, () => codeHost.admit(knocker, 'viewer'))}
          {/if}
          <IconButton label={t('Turn away')} icon={X} onclick={() => codeHost.dismiss(knocker.id)} />
        </div>
      </li>
    {/each}
  </ul>
</section>

<style>
  section {
    gap: var(--space-2);
    min-height: 0;
  }

  h2 {
    font-size: var(--text-large);
    font-weight: 600;
  }

  .head,
  .all {
    flex-wrap: wrap;
    justify-content: space-between;
  }

  .unneeded {
    visibility: hidden;
  }

  .absent {
    display: none;
  }

  ul {
    padding: 2px;
    overflow: auto;
  }

  li {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: var(--space-1) var(--space-3);
    padding-block: var(--space-2);
    border-top: 1px solid var(--border);
  }

  .who {
    flex: 1 1 17rem;
    min-width: 0;
  }

  strong {
    flex: 1;
    font-size: var(--text-large);
    font-weight: 500;
    line-height: 1.2;
    overflow-wrap: anywhere;
  }

  [data-crowded] {
    ul {
      --symbol: 1.2rem;
      display: grid;
      grid-template-columns: repeat(auto-fill, minmax(min(100%, 18rem), 1fr));
      column-gap: var(--space-4);
    }

    li {
      flex-wrap: nowrap;
      gap: 0;
      padding-block: 2px;
    }

    .choices {
      gap: 0;

      @media (pointer: fine) {
        --control: 28px;
      }
    }

    strong {
      font-size: inherit;
    }
  }
</style>
