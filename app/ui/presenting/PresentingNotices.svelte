<!-- @component Who is followed, who has paused the room, and whose hand is up. -->
<script lang="ts">
  import CirclePause from '@lucide/svelte/icons/circle-pause'
  import Eye from '@lucide/svelte/icons/eye'
  import Hand from '@lucide/svelte/icons/hand'
  import Presentation from '@lucide/svelte/icons/presentation'
  import type { Editor } from '../../editor/editor'
  import { language, t } from '../../core/language/translate'
  import { facilitationOf } from '../../workshop/facilitation'
  import type { Presenting, Room } from '../../workshop/presenting/presenting'
  import type { Participant } from '../../workshop/room-state'
  import { chromeMode } from '../chrome/panels'
  import Button from '../kit/Button.svelte'
  import Chip from '../kit/Chip.svelte'
  import { isCompact } from '../kit/media'
  import { nameOf } from '../sharing/wording'
  import { isBarShown } from './bar'

  const MOST_NAMES = 5

  type Props = { editor: Pick<Editor, 'board'>; presenting: Presenting; access: Room['access'] }
  const { editor, presenting, access }: Props = $props()
  const { mayChangeAll } = $derived(facilitationOf(editor.board))
  const { following, pause, hands } = $derived(presenting)
  const { leader, presenter } = $derived(following)
  const { isMine, holder } = $derived(pause)
  const { queue } = $derived(hands)
  const isWall = $derived($chromeMode === 'wall')
  /** On a guest's phone the list would cover the slide, and its button be pressed by mistake. */
  const showsHands = $derived(!$isCompact || $access.role === 'owner' || $chromeMode === 'slides')

  const called = (who: Participant | null): string => (who ? nameOf({ profile: who }) : t('You'))
  const slideOf = ({ shown: { slide } }: Participant): string | undefined =>
    slide && t('Slide {number} of {count}', { number: slide.number, count: slide.of })
  const raised = $derived(
    new Intl.ListFormat(language(), { style: 'narrow' }).format([
      ...$queue.slice(0, MOST_NAMES).map(called),
      ...($queue.length > MOST_NAMES ? [`+${$queue.length - MOST_NAMES}`] : []),
    ]),
  )
</script>

{#if $leader && !isWall}
  <Chip icon={Eye} text={t('Following {name}', { name: called($leader) })} detail={slideOf($leader)}>
    <Button variant="quiet" onclick={() => following.stop()}>{t('Stop')}</Button>
  </Chip>
{:else if $presenter && !isWall}
  <Chip icon={Presentation} text={t('{name} is presenting', { name: called($presenter) })}>
    <Button variant="primary" onclick={() => following.follow($presenter.id)}>{t('Follow')}</Button>
  </Chip>
{/if}

{#if $isMine && !$isBarShown}
  <Chip
    icon={CirclePause}
    text={t('You have paused editing')}
    detail={t('A courtesy, not a lock: edit links still work.')}
  >
    <Button onclick={() => pause.resume()}>{t('Resume')}</Button>
  </Chip>
{:else if $holder && !$isMine && !isWall}
  <Chip icon={CirclePause} text={t('{name} has paused editing', { name: called($holder) })}>
    {#if $access.role === 'owner' && $chromeMode !== 'kiosk'}<Button onclick={() => pause.resume()}>
        {t('Resume')}
      </Button>{/if}
  </Chip>
{/if}

{#if $queue.some(Boolean) && showsHands && !$isBarShown}
  <Chip icon={Hand} text={t('Hands up: {names}', { names: raised })}>
    {#if $mayChangeAll && $chromeMode !== 'kiosk'}
      <Button variant="quiet" onclick={() => hands.lowerAll()}>{t('Lower all')}</Button>
    {/if}
  </Chip>
{/if}
