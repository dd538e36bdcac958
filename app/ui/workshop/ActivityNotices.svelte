<!-- @component How private writing and the vote stand. -->
<script lang="ts">
  import EyeOff from '@lucide/svelte/icons/eye-off'
  import Trophy from '@lucide/svelte/icons/trophy'
  import Vote from '@lucide/svelte/icons/vote'
  import X from '@lucide/svelte/icons/x'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import type { RoomState } from '../../workshop/room-state'
  import type { Activities } from '../../workshop/activities'
  import { chromeMode } from '../chrome/panels'
  import Button from '../kit/Button.svelte'
  import Chip from '../kit/Chip.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import { isCompact } from '../kit/media'
  import { hasNewResults, showBallot, showResults } from './dialogs'

  interface Props {
    editor: Editor
    activities: Activities
    roomState: RoomState
    /** This device. Its tabs share their private notes, which count once. */
    subject: string
  }

  const { editor, activities, roomState, subject }: Props = $props()
  const { board, editable, commands } = $derived(editor)
  const { round } = $derived(activities.writing)
  const { vote, mine, voters } = $derived(activities.voting)
  const { own, others } = $derived(roomState)
  /** A phone is a guest's as a rule, so there these two are only in the menu. */
  const mayEnd = $derived($editable && $chromeMode === 'full' && !$isCompact)
  const written = $derived.by(() => {
    const byDevice = new Map([...$others, { subject, shown: $own }].map((one) => [one.subject, one.shown]))
    return [...byDevice.values()].reduce((sum, { privateNotes = 0 }) => sum + privateNotes, 0)
  })
  const turnout = $derived(
    t('{count, plural, one {# person has voted} other {# people have voted}}', { count: $voters }),
  )
</script>

{#if $round !== null}
  <Chip
    icon={EyeOff}
    text={t('Private writing: {count, plural, one {# note} other {# notes}} so far', { count: written })}
    detail={board.readOnly ? undefined : t('New sticky notes stay on your device until the reveal.')}
  >
    {#if mayEnd}<Button variant="primary" onclick={() => commands.run('work.private')}>
        {t('Reveal')}
      </Button>{/if}
  </Chip>
{/if}

{#if $vote?.isOpen && board.readOnly}
  <Chip icon={Vote} text={t('A vote is under way')} detail={turnout} />
{:else if $vote?.isOpen}
  <Chip
    icon={Vote}
    text={t('{left} of {budget} dots left', { left: $vote.budget - $mine.length, budget: $vote.budget })}
    detail={turnout}
  >
    <Button variant="primary" onclick={() => showBallot(editor, activities)}>{t('Vote')}</Button>
    {#if mayEnd}<Button onclick={() => commands.run('work.vote')}>{t('End the vote')}</Button>{/if}
  </Chip>
{:else if $hasNewResults && $chromeMode === 'full'}
  <Chip icon={Trophy} text={t('The vote has ended')}>
    <Button variant="primary" onclick={() => showResults(editor, activities)}>{t('See the results')}</Button>
    <IconButton label={t('Dismiss')} icon={X} onclick={() => hasNewResults.set(false)} />
  </Chip>
{/if}
