<!-- @component The question that is open, or else word of the latest results. -->
<script lang="ts">
  import Ban from '@lucide/svelte/icons/ban'
  import Trophy from '@lucide/svelte/icons/trophy'
  import Vote from '@lucide/svelte/icons/vote'
  import X from '@lucide/svelte/icons/x'
  import { titleOf } from '../../core/board/voting/spec'
  import { turnoutText } from '../../core/board/voting/wording'
  import { t } from '../../core/language/translate'
  import type { Editor } from '../../editor/editor'
  import type { Voting } from '../../workshop/voting/voting'
  import { chromeMode } from '../chrome/panels'
  import Button from '../kit/Button.svelte'
  import Chip from '../kit/Chip.svelte'
  import { openDialog } from '../kit/dialogs'
  import IconButton from '../kit/IconButton.svelte'
  import { isCompact } from '../kit/media'
  import PollCard from './PollCard.svelte'
  import { lateText, showResults, shownRound, unseenRound } from './results'

  const { editor, voting }: { editor: Editor; voting: Voting } = $props()
  const { board, commands } = $derived(editor)
  const { rounds, open, mine, voters, mayAnswer, mayLead } = $derived(voting)
  const isAttended = $derived($chromeMode === 'full' || $chromeMode === 'slides')
  /** A phone is a guest's as a rule, so there ending is only in the menu. */
  const mayEnd = $derived($mayLead && isAttended && !$isCompact)
  const ended = $derived($rounds.find(({ id }) => id === $unseenRound))
  /** The late answers that this person has chosen to leave. */
  let left = $state('')
  const uncounted = $derived($rounds.findLast(({ id, late }) => late > 0 && !left.includes(`${id} ${late},`)))

  const showBallot = (): void => void openDialog(() => import('./BallotDialog.svelte'), { board, voting })
</script>

{#snippet ending(label: string)}
  {#if mayEnd}
    <Button onclick={() => commands.run('work.vote')}>{label}</Button>
    <IconButton
      label={t('Cancel the vote or poll…')}
      icon={Ban}
      onclick={() => commands.run('work.cancelVote')}
    />
  {/if}
{/snippet}

{#if $open?.spec.kind === 'dots'}
  {const budget = $derived($open.spec.budget)}
  {const dots = $derived(
    $mayAnswer ? `${t('{left} of {budget} dots left', { left: budget - $mine.length, budget })} · ` : '',
  )}
  <Chip icon={Vote} text={titleOf($open.spec)} detail={dots + turnoutText($voters, $open)}>
    {#if $mayAnswer}<Button variant="primary" onclick={showBallot}>{t('Vote')}</Button>{/if}
    {@render ending(t('End the vote'))}
  </Chip>
{:else if $open}
  {#key $open.id}<PollCard {voting} round={$open}>{@render ending(t('Reveal'))}</PollCard>{/key}
{:else if ended && isAttended}
  <Chip
    icon={Trophy}
    text={ended.spec.kind === 'dots' ? t('The vote has ended') : t('The poll has ended')}
    detail={ended.late ? lateText(ended) : undefined}
  >
    <Button variant="primary" onclick={() => showResults(editor, voting, ended.id)}>
      {t('See the results')}
    </Button>
    <IconButton label={t('Dismiss')} icon={X} onclick={() => unseenRound.set(null)} />
  </Chip>
{:else if uncounted && mayEnd && !$shownRound}
  <Chip icon={Trophy} text={lateText(uncounted)} detail={titleOf(uncounted.spec)}>
    <Button variant="primary" onclick={() => voting.countLate(uncounted.id)}>{t('Count again')}</Button>
    <IconButton
      label={t('Dismiss')}
      icon={X}
      onclick={() => (left += `${uncounted.id} ${uncounted.late},`)}
    />
  </Chip>
{/if}
