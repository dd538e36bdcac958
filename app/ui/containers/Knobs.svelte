<!-- @component Shows the knobs of tables, columns and mind maps. The select tool takes the presses on them. -->
<script lang="ts">
  import GripHorizontal from '@lucide/svelte/icons/grip-horizontal'
  import GripVertical from '@lucide/svelte/icons/grip-vertical'
  import Minus from '@lucide/svelte/icons/minus'
  import Plus from '@lucide/svelte/icons/plus'
  import { computed } from 'nanostores'
  import { knobsOf } from '../../editor/containers/knobs'
  import type { Editor } from '../../editor/editor'
  import { boardToScreen } from '../../render/camera'

  const ICONS = {
    add: Plus,
    card: Plus,
    row: GripVertical,
    column: GripHorizontal,
    fold: Minus,
    unfolds: null,
  }

  const { editor }: { editor: Editor } = $props()
  const { revision } = $derived(editor)
  const { camera, size } = $derived(editor.view)
  const isBusy = $derived(computed(editor.toolOverlay, ({ busy }) => !!busy))
  let changes = $state(0)
  $effect(() => editor.board.onChange(() => changes++))
  // Most views have no knobs, and then a pan need not wake Svelte.
  $effect(() => camera.listen(() => (knobs.length > 0 || knobsOf(editor).length > 0) && changes++))

  const knobs = $derived.by(() => {
    void [changes, $revision, $size]
    const shown = $isBusy ? [] : knobsOf(editor)
    return shown.map(({ look, point }) => ({
      look,
      Icon: ICONS[look],
      ...boardToScreen(camera.get(), point),
    }))
  })
</script>

{#each knobs as { look, Icon, x, y }, index (index)}
  <span
    class={look}
    data-knob={look}
    aria-hidden="true"
    style:translate="{Math.round(x)}px {Math.round(y)}px"
  >
    <Icon />
  </span>
{/each}

<style>
  span {
    --icon: 14px;
    position: absolute;
    top: 0;
    left: 0;
    display: grid;
    place-content: center;
    width: 20px;
    height: 20px;
    border-radius: 10px;
    background: var(--surface);
    box-shadow: var(--shadow);
    color: var(--muted);
    transform: translate(-50%, -50%);
  }

  .add {
    background: var(--accent);
    box-shadow: none;
    color: var(--on-accent);
  }

  .card {
    --icon: 18px;
    background: none;
    box-shadow: none;
  }

  .row,
  .column {
    --icon: 12px;
    width: 14px;
    height: 24px;
    border-radius: 4px;
  }

  .column {
    width: 24px;
    height: 14px;
  }
</style>
