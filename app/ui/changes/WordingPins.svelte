<!-- @component Marks each text on screen that holds two wordings. -->
<script lang="ts">
  import Split from '@lucide/svelte/icons/split'
  import type { ReadableAtom } from 'nanostores'
  import { overlaps } from '../../core/board/geometry/bounds'
  import { extentOf } from '../../core/board/placement'
  import type { Rivalry } from '../../core/changes/wordings'
  import { t } from '../../core/language/translate'
  import { facilitationOf } from '../../workshop/facilitation'
  import type { Editor } from '../../editor/editor'
  import { boardToScreen, viewOf } from '../../render/camera'
  import { chromeMode } from '../chrome/panels'
  import { tooltip } from '../kit/tooltip'

  const MOST_PINS = 50

  interface Props {
    editor: Editor
    rivalries: ReadableAtom<readonly Rivalry[]>
    onchoose: (shape: string) => void
  }

  const { editor, rivalries, onchoose }: Props = $props()
  const { board } = $derived(editor)
  const { mayChangeAll } = $derived(facilitationOf(board))
  const { camera, size } = $derived(editor.view)
  const shapes = $derived(
    $mayChangeAll && $chromeMode === 'full' ? board.getMany($rivalries.map(({ shape }) => shape)) : [],
  )
  const shown = $derived(
    shapes.filter((shape) => overlaps(shape, viewOf($camera, $size))).slice(0, MOST_PINS),
  )
</script>

{#each shown as shape (shape.id)}
  {const extent = $derived(extentOf(shape))}
  {const corner = $derived(boardToScreen($camera, { x: extent.minX, y: extent.minY }))}
  <button
    type="button"
    aria-label={t('Choose a wording')}
    style:translate="{corner.x}px {corner.y}px"
    onclick={() => onchoose(shape.id)}
    {@attach tooltip(t('Choose a wording'))}
  >
    <Split />
  </button>
{/each}

<style>
  button {
    --icon: 15px;
    position: absolute;
    z-index: -1;
    top: 0;
    left: 0;
    display: grid;
    place-items: center;
    width: 26px;
    height: 26px;
    transform: translate(10px, -70%);
    border: 1px solid;
    border-radius: 50%;
    background: var(--warning-soft);
    color: var(--warning);
    pointer-events: auto;
  }
</style>
