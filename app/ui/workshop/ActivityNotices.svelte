<!-- @component How private writing stands. -->
<script lang="ts">
  import EyeOff from '@lucide/svelte/icons/eye-off'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import { facilitationOf } from '../../workshop/facilitation'
  import type { RoomState } from '../../workshop/room-state'
  import type { Activities } from '../../workshop/activities'
  import { chromeMode } from '../chrome/panels'
  import Button from '../kit/Button.svelte'
  import Chip from '../kit/Chip.svelte'
  import { isCompact } from '../kit/media'

  interface Props {
    editor: Editor
    activities: Activities
    roomState: RoomState
    /** This device. Its tabs share their private notes, which count once. */
    subject: string
  }

  const { editor, activities, roomState, subject }: Props = $props()
  const { board, commands } = $derived(editor)
  const { mayChangeAll } = $derived(facilitationOf(board))
  const { round } = $derived(activities.writing)
  const { own, others } = $derived(roomState)
  /** A phone is a guest's as a rule, so there revealing is only in the menu. */
  const mayEnd = $derived($mayChangeAll && $chromeMode === 'full' && !$isCompact)
  const written = $derived.by(() => {
    const byDevice = new Map([...$others, { subject, shown: $own }].map((one) => [one.subject, one.shown]))
    return [...byDevice.values()].reduce((sum, { privateNotes = 0 }) => sum + privateNotes, 0)
  })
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
