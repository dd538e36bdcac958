<!-- @component "12 changes by 2 people since Tuesday", until this person has looked or says that they need not. -->
<script lang="ts">
  import BellDot from '@lucide/svelte/icons/bell-dot'
  import X from '@lucide/svelte/icons/x'
  import type { ReadableAtom } from 'nanostores'
  import type { Rivalry } from '../../core/changes/wordings'
  import { t } from '../../core/language/translate'
  import type { Unseen } from '../../workshop/changes/unseen'
  import { chromeMode } from '../chrome/panels'
  import Button from '../kit/Button.svelte'
  import Chip from '../kit/Chip.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import { isReviewing, summaryOf } from './summary'
  import { rivalriesText } from './wording'

  interface Props {
    unseen: Unseen
    rivalries: ReadableAtom<readonly Rivalry[]>
    /** A guest follows the workshop, and is asked to catch up only afterwards. */
    isGuest: ReadableAtom<boolean>
    onreview: () => void
  }

  const { unseen, rivalries, isGuest, onreview }: Props = $props()
  const { changes, people, seen } = $derived(unseen)
</script>

{#if $changes.length > 0 && !$isReviewing && !$isGuest && $chromeMode === 'full'}
  <Chip
    icon={BellDot}
    text={summaryOf($changes, $people, $seen.at)}
    detail={$rivalries.length > 0 ? rivalriesText($rivalries.length) : undefined}
  >
    <Button variant="primary" onclick={() => onreview()}>{t('Review')}</Button>
    <IconButton label={t('Mark as seen')} icon={X} onclick={() => unseen.markSeen()} />
  </Chip>
{/if}
