<!-- @component Gives out a team's link: to copy, to scan, or to whoever knocks with a join code. -->
<script lang="ts">
  import { untrack } from 'svelte'
  import { browserJoinCodePorts } from '../../browser/network/join-code-ports'
  import { linksOf } from '../../core/access/address'
  import { t } from '../../core/language/translate'
  import { JoinCodeHost } from '../../core/sync/join-code/host'
  import type { Team } from '../../core/teams/team'
  import JoinCode from '../join-code/JoinCode.svelte'
  import KnockList from '../join-code/KnockList.svelte'
  import Dialog from '../kit/Dialog.svelte'
  import Segmented from '../kit/Segmented.svelte'
  import HoldLine from '../sharing/HoldLine.svelte'
  import LinkField from '../sharing/LinkField.svelte'
  import QrCode from '../sharing/QrCode.svelte'
  import { fetchShareAddress } from '../sharing/share-address'
  import { teamName } from './page-teams'

  const { team, onclose }: { team: Team; onclose: () => void } = $props()
  const { access } = $derived(team.opened.sharing)
  const isForDevices = $derived(team.kind === 'devices')

  let address = $state<string>()
  void fetchShareAddress().then((best) => (address = best))
  let gives = $state<'edit' | 'view'>(untrack(() => ($access.editor ? 'edit' : 'view')))
  const link = $derived((address && linksOf($access, address)[isForDevices ? 'owner' : gives]) ?? '')

  const codeHost = new JoinCodeHost(browserJoinCodePorts, () => team.access)
  const { knockers } = codeHost
  // A reset brings a new code, since whoever it removed may have seen this one.
  $effect(() => {
    void $access
    codeHost.open()
    return () => codeHost.close()
  })
</script>

<Dialog
  title={isForDevices ? t('Add another device') : t('Invite to “{name}”', { name: teamName(team) })}
  {onclose}
>
  <!-- At the top, where a phone shows it without scrolling. -->
  {#if $knockers.length > 0}<KnockList {codeHost} canEdit={!!$access.editor} {isForDevices} />{/if}
  {#if isForDevices}
    <p class="caution">
      {t(
        'For your own devices only. Whoever has this link or QR code has all your boards, with your rights.',
      )}
    </p>
  {:else}
    {#if $access.editor}
      <Segmented
        label={t('What the link allows')}
        options={[
          { value: 'edit', label: t('Can edit') },
          { value: 'view', label: t('Can view') },
        ] as const}
        bind:value={gives}
      />
    {/if}
    <p>
      {gives === 'edit'
        ? t('Anyone with this link can see and change all the team’s boards, and add more.')
        : t('Anyone with this link can see all the team’s boards, but not change them.')}
    </p>
  {/if}
  <LinkField {link} />
  <HoldLine sharing={team.opened.sharing} hasSwitch={false} />
  <div class="ways">
    <div class="scan">
      {#if link}<QrCode text={link} label={t('QR code of the link')} />{/if}
    </div>
    {#if address}<JoinCode {codeHost} {address} />{/if}
  </div>
</Dialog>

<style>
  .caution {
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--warning-soft);
  }

  .ways {
    --code: 2.5rem;
    --step: var(--text-body);
    --address: 1.25rem;
    display: grid;
    grid-template-columns: min(164px, 42%) minmax(0, 1fr);
    align-items: center;
    gap: var(--space-4);
  }

  .scan {
    aspect-ratio: 1;
  }

  @media (max-width: 479px) {
    .ways {
      grid-template-columns: minmax(0, 1fr);
    }

    .scan {
      justify-self: center;
      width: 164px;
    }
  }
</style>
