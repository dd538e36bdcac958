<!-- @component A walk-up board's few tools and colours, large enough for anyone's finger. -->
<script lang="ts">
  import { paintOf, type Color } from '../../core/board/palette'
  import { t } from '../../core/language/translate'
  import type { Editor } from '../../editor/editor'
  import CommandButton from '../commands/CommandButton.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import { theme } from '../kit/theme'
  import { colorName } from '../style/color-name'

  const TOOLS = ['pen', 'highlighter', 'eraser', 'note', 'select']
  const INKS: readonly Color[] = ['black', 'red', 'orange', 'green', 'blue', 'violet']
  const TINTS: readonly Color[] = ['yellow', 'pink', 'orange', 'green', 'blue', 'violet']

  const { editor }: { editor: Editor } = $props()
  const { styles, tool, editable } = $derived(editor)
  const { current } = $derived(styles)
  const isForNotes = $derived($current.types.length > 0 && !$current.keys.includes('stroke'))
  const [key, role] = $derived(isForNotes ? (['fill', 'note'] as const) : (['stroke', 'ink'] as const))

  /** With nothing to colour, a colour picks up the pen. */
  function choose(color: Color): void {
    if ($current.types.length === 0) editor.commands.run('tool.pen')
    styles.apply({ [key]: color })
  }
</script>

{#if $editable}
  <div class="bars">
    <div class="island tools" role="toolbar" aria-label={t('Tools')}>
      {#each TOOLS as id (id)}<CommandButton {editor} id="tool.{id}" />{/each}
      <CommandButton {editor} id="edit.undo" />
    </div>
    <div class="island" role="group" aria-label={t('Style')}>
      {#each isForNotes || $tool === 'highlighter' ? TINTS : INKS as color (color)}
        <IconButton
          label={colorName(color, role, $theme)}
          pressed={color === $current.values[key]}
          onclick={() => choose(color)}
        >
          <span
            class={{ chosen: color === $current.values[key] }}
            style:background={paintOf(color, role, $theme)}
          ></span>
        </IconButton>
      {/each}
    </div>
  </div>
{/if}

<style>
  .bars {
    display: flex;
    flex-wrap: wrap-reverse;
    justify-content: center;
    gap: var(--space-2) var(--space-4);
  }

  :global(:root[data-kiosk]) .bars .island {
    --control: clamp(48px, min(14vw, 8vh), 96px);
    --icon: calc(var(--control) / 2);
    --radius: calc(var(--control) / 4);
    border-radius: calc(var(--radius) + var(--space-1));
  }

  .tools :global([aria-pressed='true']) {
    background: var(--accent);
    color: var(--on-accent);
  }

  span {
    width: calc(var(--control) * 0.6);
    aspect-ratio: 1;
    border-radius: 50%;
    box-shadow: inset 0 0 0 1px #8884;
    forced-color-adjust: none;
  }

  .chosen {
    outline: 3px solid var(--accent);
    outline-offset: 3px;
  }
</style>
