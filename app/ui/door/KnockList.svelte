<script lang="ts">
  import X from '@lucide/svelte/icons/x'
  import { t } from '../../language/translate'
  import type { Doorkeeper, Knocker } from '../../sync/door/doorkeeper'
  import Button from '../kit/Button.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import Avatar from '../sharing/Avatar.svelte'
  import { nameOf } from '../sharing/wording'
  import CheckSymbol from './CheckSymbol.svelte'

  const { keeper, canEdit }: { keeper: Doorkeeper; canEdit: boolean } = $props()
  const { knockers } = $derived(keeper)

  /** Whoever knocks while the button is going down has not been looked at. */
  let seen: readonly Knocker[] | null = null
  const note = (): unknown => (seen = $knockers)

  function admitAll(role: 'editor' | 'viewer'): void {
    for (const knocker of seen ?? $knockers) keeper.admit(knocker, role)
    seen = null
  }
</script>

<section class="stack">
  <div class="row head">
    <h2 aria-live="polite">
      {t(
        '{count, plural, =0 {Nobody is knocking} one {# person is knocking} other {# people are knocking}}',
        { count: $knockers.length },
      )}
    </h2>
    <!-- They keep their place, so that no row moves under the pointer when a second person comes. -->
    <div class={['row all', { unneeded: $knockers.length < 2 }]}>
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
          <Avatar profile={knocker.profile} />
          <strong class="truncated"><bdi>{nameOf(knocker)}</bdi></strong>
          <CheckSymbol symbol={knocker.meeting.symbol} />
        </div>
        <div class="row">
          {#if canEdit}<Button onclick={() => keeper.admit(knocker, 'editor')}>
              {t('Admit as editor')}
            </Button>{/if}
          <Button onclick={() => keeper.admit(knocker, 'viewer')}>{t('Admit as viewer')}</Button>
          <IconButton label={t('Turn away')} icon={X} onclick={() => keeper.dismiss(knocker.id)} />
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
  }
</style>
