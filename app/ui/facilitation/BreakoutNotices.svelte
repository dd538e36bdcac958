<!-- @component One's own group and the message to all, and for a facilitator the way to call everyone back. -->
<script lang="ts">
  import Megaphone from '@lucide/svelte/icons/megaphone'
  import Users from '@lucide/svelte/icons/users'
  import X from '@lucide/svelte/icons/x'
  import { language, t } from '../../core/language/translate'
  import type { Editor } from '../../editor/editor'
  import { breakoutsOf } from '../../workshop/breakouts/breakouts'
  import type { OwnGroup } from '../../workshop/breakouts/own-group'
  import { facilitationOf } from '../../workshop/facilitation'
  import type { RoomState } from '../../workshop/room-state'
  import { chromeMode } from '../chrome/panels'
  import { following } from '../history/following'
  import Button from '../kit/Button.svelte'
  import Chip from '../kit/Chip.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import { nameOf } from '../sharing/wording'

  const MOST_NAMES = 4

  interface Props {
    editor: Editor
    roomState: RoomState
    ownGroup: OwnGroup
    callBack: () => void
  }

  const { editor, roomState, ownGroup, callBack }: Props = $props()
  const { board, commands, editable } = $derived(editor)
  const { current } = $derived(breakoutsOf(board))
  const { mayLead } = $derived(facilitationOf(board))
  const { others } = $derived(roomState)
  const { frame } = $derived(ownGroup)
  const name = $derived($frame === null ? undefined : following(board, () => board.get($frame ?? '')?.text))
  const company = $derived.by(() => {
    const { device } = board.author()
    const mates = $others.filter(
      ({ subject }) => subject !== device && $current?.groups.get(subject) === $frame,
    )
    const names = [...new Map(mates.map((one) => [one.subject, nameOf({ profile: one })])).values()]
    const shown = [
      ...names.slice(0, MOST_NAMES),
      ...(names.length > MOST_NAMES ? [`+${names.length - MOST_NAMES}`] : []),
    ]
    return names.length > 0
      ? t('With {names}', { names: new Intl.ListFormat(language()).format(shown) })
      : undefined
  })
  let dismissed = $state<string>()
</script>

{#if $current && $frame !== null}
  <Chip icon={Users} text={t('Your group: {name}', { name: $name || t('Frame') })} detail={company}>
    <Button variant="quiet" onclick={() => ownGroup.goThere()}>{t('Go there')}</Button>
  </Chip>
{:else if $current && $mayLead && $editable && $chromeMode !== 'kiosk'}
  <Chip
    icon={Users}
    text={t('{count, plural, one {# group} other {# groups}}', { count: $current.frames.length })}
  >
    <Button variant="quiet" onclick={() => commands.run('work.breakouts')}>{t('Manage')}</Button>
    <Button onclick={callBack}>{t('Call everyone back')}</Button>
  </Chip>
{/if}

{#if $current?.message && $current.message.id !== dismissed}
  <Chip icon={Megaphone} text={$current.message.text}>
    {#if $chromeMode !== 'wall'}
      <IconButton label={t('Dismiss')} icon={X} onclick={() => (dismissed = $current?.message?.id)} />
    {/if}
  </Chip>
{/if}
