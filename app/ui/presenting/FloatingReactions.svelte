<script lang="ts">
  import { t } from '../../core/language/translate'
  import { MOST_REACTIONS, REACTION_MILLISECONDS, type RoomState } from '../../workshop/room-state'
  import { isCompact } from '../kit/media'

  /** More would hide a phone's board, and each costs it time in every frame. */
  const MOST_ON_PHONE = 6

  interface Floating {
    readonly reaction: string
    readonly name: string
    /** A share of the width that reactions rise in. */
    readonly across: number
  }

  const { roomState }: { roomState: RoomState } = $props()
  let floating = $state.raw<Floating[]>([])

  function float(reaction: string | undefined, name: string, most: number): void {
    if (!reaction || floating.length >= most) return
    const added = { reaction, name, across: Math.random() }
    floating = [...floating, added]
    setTimeout(() => (floating = floating.filter((other) => other !== added)), REACTION_MILLISECONDS)
  }

  $effect(() =>
    roomState.onCue('reactedAt', ({ shown, name }) =>
      float(shown.reaction, name, $isCompact ? MOST_ON_PHONE : MOST_REACTIONS),
    ),
  )
  $effect(() =>
    roomState.own.listen(
      (own, before) => own.reactedAt !== before?.reactedAt && float(own.reaction, t('You'), Infinity),
    ),
  )
</script>

{#each floating as one (one)}
  <p style:--across={one.across} style:animation-duration="{REACTION_MILLISECONDS}ms">
    <span>{one.reaction}</span>
    <bdi class="truncated">{one.name}</bdi>
  </p>
{/each}

<style>
  p {
    position: absolute;
    right: calc(64px + var(--across) * min(40vw, 360px));
    bottom: 140px;
    display: grid;
    justify-items: center;
    animation: rise ease-out forwards;
  }

  span {
    font-size: clamp(36px, 3.5vw, 72px);
    line-height: 1.2;
  }

  bdi {
    max-width: 120px;
    padding: 0 var(--space-2);
    border-radius: var(--radius);
    background: var(--surface);
    box-shadow: var(--shadow);
    font-size: var(--text-small);
  }

  @keyframes rise {
    70% {
      opacity: 1;
    }

    to {
      opacity: 0;
      translate: 0 -40vh;
    }
  }
</style>
