<!-- @component The small bar by the selection: its styles, what else can be done to it, and a menu with the rest. -->
<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis'
  import { boundsOfBox, overlaps, unionOf, type Bounds } from '../../core/board/geometry/bounds'
  import { isContainer } from '../../core/board/kinds'
  import type { Shape } from '../../core/board/shape'
  import { isNode } from '../../editor/actions/extend'
  import type { Editor } from '../../editor/editor'
  import { CONNECT_PIXELS } from '../../editor/handles'
  import { t } from '../../core/language/translate'
  import { boardToScreen, viewOf } from '../../render/camera'
  import { isStyleBar } from '../chrome/focus'
  import CommandButton from '../commands/CommandButton.svelte'
  import CommandMenu from '../commands/CommandMenu.svelte'
  import { ICONS } from '../commands/icons'
  import IconButton from '../kit/IconButton.svelte'
  import OnDemand from '../kit/OnDemand.svelte'
  import { provideBar } from './bar-context'
  import { BAR_ITEMS } from './bar-items'
  import { placeBar } from './placing'
  import StyleButtons from './StyleButtons.svelte'

  /** The pixels kept clear for the corners' handles, the handle that rotates, and a link's chip. */
  const CLEAR = { corners: 16, rotate: 42, link: 88, grip: 10 }

  const { editor }: { editor: Editor } = $props()
  const { commands, revision, view } = $derived(editor)
  const { camera, free, size } = $derived(view)
  const selected = $derived(editor.selection.current)
  const editing = $derived(editor.text.current)
  const ids = $derived($selected.ids)
  const isTyping = $derived(!!$editing)
  let width = $state(0)
  let height = $state(0)
  /** Where the selection was on the screen when a sheet opened. */
  let held = $state.raw<Bounds>()

  const bounds = $derived(unionOf($selected.shapes.map(subjectOf)) ?? view.bounds())
  const canRotate = $derived(
    !$selected.shapes.some((shape) => shape.locked || isContainer(shape) || shape.laid),
  )
  const items = $derived.by(() => {
    void [$revision, $size]
    return BAR_ITEMS.filter(
      (item) =>
        !!item.whileTyping === isTyping &&
        (!('command' in item) || commands.canRun(item.command)) &&
        (item.when?.(editor) ?? true),
    )
  })

  /** The bar keeps off the rest of a cell's table, and takes no notice of a topic's line. */
  function subjectOf(shape: Shape): Bounds {
    const table = shape.slot && editor.board.get(shape.frame ?? '')
    if (!table) return shape.laid ? boundsOfBox(shape) : shape
    return {
      minX: shape.minX,
      maxX: shape.maxX,
      minY: table.minY - CLEAR.grip / $camera.zoom,
      maxY: shape.maxY,
    }
  }

  function onScreen({ minX, minY, maxX, maxY }: Bounds): Bounds {
    const [from, to] = [
      boardToScreen($camera, { x: minX, y: minY }),
      boardToScreen($camera, { x: maxX, y: maxY }),
    ]
    const connect = $selected.only && isNode($selected.only) && !isTyping ? CONNECT_PIXELS.offset : 0
    const above = connect + (canRotate && !isTyping ? CLEAR.rotate : CLEAR.corners)
    const below = $selected.only?.link ? CLEAR.link : CLEAR.corners + connect
    return {
      minX: from.x - CLEAR.corners - connect,
      minY: from.y - above,
      maxX: to.x + CLEAR.corners + connect,
      maxY: to.y + below,
    }
  }

  const place = $derived(placeBar({ width, height }, held ?? onScreen(bounds), $free))

  provideBar({
    subject: () => onScreen(bounds),
    holdStill() {
      const hold = (held = onScreen(bounds))
      return () => void (held === hold && (held = undefined))
    },
  })
</script>

<section
  class={['island', { away: !overlaps(bounds, viewOf($camera, $size)) }]}
  aria-label={t('Style')}
  data-style-bar
  bind:offsetWidth={width}
  bind:offsetHeight={height}
  style:left="{Math.round(place.x)}px"
  style:top="{Math.round(place.y)}px"
  style:max-width="{$free.maxX - $free.minX}px"
  {@attach isStyleBar}
>
  {#key ids}<StyleButtons {editor} />{/key}
  {#if items.length > 0}<hr />{/if}
  {#each items as item (item)}
    {#if 'command' in item}
      <CommandButton {editor} id={item.command} icon={ICONS[item.command]} />
    {:else}
      <OnDemand load={item.load} props={{ editor }} />
    {/if}
  {/each}
  {#if !isTyping}
    <CommandMenu {editor} label={t('More actions')} content="context" side="right">
      {#snippet trigger(props)}<IconButton {...props} icon={Ellipsis} />{/snippet}
    </CommandMenu>
  {/if}
</section>

<style>
  section {
    --control: 34px;
    position: fixed;
    z-index: 2;
    flex-wrap: wrap;
    justify-content: center;
    width: max-content;
  }

  @media (pointer: coarse) {
    section {
      --control: 40px;
      gap: 0;
    }
  }

  /* It stays within reach of the keyboard while the selection is off screen. */
  .away:not(:focus-within),
  section:not(:has(:global(button))) {
    opacity: 0;
    pointer-events: none;
  }

  hr {
    height: 20px;
    margin: 0 3px;
    border: 0;
    border-left: 1px solid var(--border);
  }

  hr:first-child {
    display: none;
  }
</style>
