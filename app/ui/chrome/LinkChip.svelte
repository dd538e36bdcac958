<!-- @component Shows where the selected shape's link leads, just below the shape. -->
<script lang="ts">
  import { clamp } from '../../core/board/geometry/point'
  import type { Shape } from '../../core/board/shape'
  import type { Editor } from '../../editor/editor'
  import { boardToScreen } from '../../render/camera'
  import CommandButton from '../commands/CommandButton.svelte'
  import { ICONS } from '../commands/icons'

  /** Clear of the handle that connects. */
  const GAP = 34

  type Props = { editor: Pick<Editor, 'view' | 'commands' | 'revision'>; shape: Shape | undefined }

  const { editor, shape }: Props = $props()
  const { camera, free } = $derived(editor.view)
  const Open = ICONS['edit.openLink']
  let width = $state(0)
  let height = $state(0)
</script>

{#if shape?.link}
  {const below = $derived(boardToScreen($camera, { x: (shape.minX + shape.maxX) / 2, y: shape.maxY }))}
  <div
    class="island"
    bind:offsetWidth={width}
    bind:offsetHeight={height}
    style:left="{clamp(below.x - width / 2, $free.minX, $free.maxX - width)}px"
    style:top="{clamp(below.y + GAP, $free.minY, $free.maxY - height)}px"
  >
    <a class="row" href={shape.link} target="_blank" rel="noreferrer">
      <Open /><span class="truncated">{shape.link.replace(/^https:\/\/|^mailto:|\/$/g, '')}</span>
    </a>
    <CommandButton {editor} id="edit.link" icon={ICONS['board.rename']} />
  </div>
{/if}

<style>
  div {
    position: fixed;
    width: max-content;
    max-width: min(340px, 85vw);
  }

  a {
    min-width: 0;
    min-height: var(--control);
    padding-inline: var(--space-2);
    border-radius: var(--radius);
    text-decoration: none;
  }

  a:hover {
    text-decoration: underline;
  }
</style>
