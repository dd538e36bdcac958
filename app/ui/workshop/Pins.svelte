<!-- @component Scores and voting buttons, at the corners of the shapes on screen. -->
<script lang="ts">
  import { overlaps } from '../../core/board/geometry/bounds'
  import { NOTE_SIZE } from '../../core/board/kinds/note'
  import { extentOf } from '../../core/board/placement'
  import type { Shape } from '../../core/board/shape'
  import type { Editor } from '../../editor/editor'
  import { boardToScreen, viewOf } from '../../render/camera'
  import type { Activities } from '../../workshop/activities'
  import DotStepper from '../voting/DotStepper.svelte'
  import { shownRound } from '../voting/results'
  import { votesText } from './wording'

  /** More would bury the board. The lists in the menu hold them all. */
  const MOST_PINS = 150
  /** A note smaller than these on screen would be lost under its score, or under its buttons. */
  const LEAST_PIXELS = { score: 44, buttons: 60 }

  const { editor, activities }: { editor: Editor; activities: Activities } = $props()
  const { board } = $derived(editor)
  const { camera, size } = $derived(editor.view)
  const { marked, voting } = $derived(activities)
  const { open, rounds, mayAnswer } = $derived(voting)
  const isVoting = $derived($open?.spec.kind === 'dots')

  let edits = $state(0)
  $effect(() => (isVoting || $shownRound ? board.onChange(() => edits++) : undefined))

  const fits = (what: keyof typeof LEAST_PIXELS): boolean => $camera.zoom * NOTE_SIZE >= LEAST_PIXELS[what]

  /** Those of the vote that is unfolded in the side panel, or else of the latest. Old scores would sway an open vote. */
  const scores = $derived.by(() => {
    void edits
    const round = $rounds.find(({ id, spec }) => id === $shownRound && spec.kind === 'dots')
    if (isVoting) return []
    if (!round) return $marked.map((shape) => ({ shape, count: shape.votes }))
    return round.results.flatMap(({ key, count }) => board.getMany([key]).map((shape) => ({ shape, count })))
  })
  const scored = $derived.by(() => {
    if (scores.length === 0 || !fits('score')) return []
    const view = viewOf($camera, $size)
    return scores.filter(({ shape, count }) => count > 0 && overlaps(shape, view)).slice(0, MOST_PINS)
  })
  const standing = $derived.by(() => {
    void [edits, $open]
    if (!isVoting || !$mayAnswer || !fits('buttons')) return []
    return board
      .within(viewOf($camera, $size))
      .filter((shape) => voting.stands(shape))
      .slice(0, MOST_PINS)
  })

  function at(shape: Shape): string {
    const extent = extentOf(shape)
    const { x, y } = boardToScreen($camera, { x: extent.maxX, y: extent.maxY })
    return `${x}px ${y}px`
  }
</script>

{#each scored as { shape, count } (shape.id)}
  <span class="score" role="img" aria-label={votesText(count)} style:translate={at(shape)}>
    {count}
  </span>
{/each}
{#each standing as shape (shape.id)}
  <div style:translate={at(shape)}><DotStepper {voting} {shape} /></div>
{/each}

<style>
  span,
  div {
    position: absolute;
    /* Under private notes. */
    z-index: -1;
    top: 0;
    left: 0;
  }

  .score {
    min-width: 26px;
    padding-inline: var(--space-1);
    transform: translate(-80%, -80%);
    border-radius: 13px;
    background: var(--accent);
    color: var(--on-accent);
    font-weight: 600;
    line-height: 26px;
    text-align: center;
  }

  div {
    --control: 28px;
    --icon: 16px;
    transform: translate(-100%, -75%);
  }

  @media (pointer: coarse) {
    div {
      --control: 36px;
    }
  }
</style>
