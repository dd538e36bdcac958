<!-- @component Says that answers came after the reveal, and lets a facilitator count them. -->
<script lang="ts">
  import type { Round } from '../../core/board/voting/rounds'
  import { t } from '../../core/language/translate'
  import type { Voting } from '../../workshop/voting/voting'
  import Button from '../kit/Button.svelte'
  import { lateText } from './results'

  const { voting, round }: { voting: Voting; round: Round } = $props()
  const { mayLead } = $derived(voting)
</script>

{#if round.late > 0}
  <div class="row">
    <p role="status">{lateText(round)}</p>
    {#if $mayLead}<Button onclick={() => voting.countLate(round.id)}>{t('Count again')}</Button>{/if}
  </div>
{/if}

<style>
  div {
    padding: var(--space-2) var(--space-2) var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--warning-soft);
  }

  p {
    flex: 1;
  }
</style>
