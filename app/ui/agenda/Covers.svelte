<!-- @component Marks the covered frames. A guest's board holds nothing of what is in them, and others see it through the cover. -->
<script lang="ts">
  import EyeOff from '@lucide/svelte/icons/eye-off'
  import { overlaps } from '../../core/board/geometry/bounds'
  import type { Shape } from '../../core/board/shape'
  import { t } from '../../core/language/translate'
  import type { Editor } from '../../editor/editor'
  import { boardToScreen, viewOf } from '../../render/camera'
  import { chromeMode } from '../chrome/panels'
  import type { Agenda } from '../../workshop/agenda/agenda'

  const { editor, agenda }: { editor: Pick<Editor, 'board' | 'view'>; agenda: Agenda } = $props()
  const { board } = $derived(editor)
  const { camera, size } = $derived(editor.view)
  const { position } = $derived(agenda)
  // The board gives the same list until a frame changes.
  let frames = $state.raw<readonly Shape[]>([])
  $effect.pre(() => {
    frames = board.frames()
    return board.onChange(() => (frames = board.frames()))
  })
  const covered = $derived(frames.filter(({ covered }) => covered))
  const shown = $derived(covered.filter((frame) => overlaps(frame, viewOf($camera, $size))))
  /** Once the room is led, a facilitator's screen may be on the projector. */
  const isOpaque = $derived((void frames, !board.hidesCovered && (!!$position || $chromeMode !== 'full')))
</script>

{#each shown as frame (frame.id)}
  {const { x, y } = $derived(boardToScreen($camera, frame))}
  <div
    class={{ opaque: isOpaque }}
    style:translate="{x}px {y}px"
    style:width="{frame.width * $camera.zoom}px"
    style:height="{frame.height * $camera.zoom}px"
  >
    <p class="row muted">
      <EyeOff />
      {#if frame.width * $camera.zoom > 220}{t('Covered until its step')}{/if}
    </p>
  </div>
{/each}

<style>
  div {
    position: absolute;
    display: grid;
    place-items: center;
    overflow: clip;
    background: repeating-linear-gradient(135deg, #8881 0 12px, transparent 12px 24px);
  }

  .opaque {
    background-color: var(--sunken);
  }

  p {
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius-large);
    background: var(--surface);
    box-shadow: var(--shadow);
  }
</style>
