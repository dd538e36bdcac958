<script lang="ts">
  import Check from '@lucide/svelte/icons/check'
  import ChevronLeft from '@lucide/svelte/icons/chevron-left'
  import ChevronRight from '@lucide/svelte/icons/chevron-right'
  import { DropdownMenu } from 'bits-ui'
  import { tick } from 'svelte'
  import { clamp, type Point } from '../../core/board/geometry/point'
  import { t } from '../../core/language/translate'
  import { closeOnBoardPress, floatingBeside, type Placement } from './anchoring'
  import { shortcutText } from './key-names'
  import { isCompact, isShort, isTouch } from './media'
  import { withoutEmpty, type MenuAction, type MenuGroups, type MenuItem, type Submenu } from './menu'

  /** A phone's menu, in pixels: the width of a column, the height of an item and of a line, and the room around it. */
  const [COLUMN, ITEM, LINE, MARGIN] = [250, 38, 9, 12]

  interface Props extends Placement {
    label: string
    groups: MenuGroups
    /** The button that opened it, or a point on the screen. */
    anchor: HTMLElement | Point
    onclose: () => void
  }

  const { label, groups, anchor, onclose, side = 'bottom', align = 'start' }: Props = $props()
  /** A phone has no room beside a menu, so there a submenu takes its parent's place. */
  let entered = $state.raw<Submenu>()
  let sheet = $state<HTMLElement | null>(null)

  /** A phone on its side shows a long menu in columns, so that its end is not out of sight. */
  const columns = $derived.by(() => {
    const length = withoutEmpty(entered?.groups ?? groups).reduce(
      (sum, { length }) => sum + length * ITEM + LINE,
      0,
    )
    const needed = Math.ceil((length + (entered ? ITEM : 0)) / (innerHeight - 2 * MARGIN - ITEM))
    return $isShort ? clamp(needed, 1, Math.floor(innerWidth / (COLUMN - 50))) : 1
  })
  const width = $derived(Math.min(columns * COLUMN, innerWidth - 2 * MARGIN))
  /** Neither side of a finger has room on a phone, so there the menu slides along until it fits. */
  const slid = $derived.by(() => {
    if (!$isShort && !($isCompact && side === 'right')) return undefined
    const { x, y } = anchor instanceof HTMLElement ? anchor.getBoundingClientRect() : anchor
    const rectangle = new DOMRect(clamp(x, MARGIN, innerWidth - width - MARGIN), y)
    const customAnchor = { getBoundingClientRect: () => rectangle }
    const style = `width: ${width}px; ${columns > 1 ? `columns: ${columns}` : ''}`
    return { customAnchor, side: 'right', align: 'start', sideOffset: 0, style } as const
  })

  $effect(() => closeOnBoardPress(onclose))

  function enter(event: Event, submenu: Submenu | undefined): void {
    event.preventDefault()
    entered = submenu
    sheet?.focus()
  }

  /** Focus goes back first, so that whatever the action opens can take it. */
  async function choose(action: MenuAction): Promise<void> {
    onclose()
    await tick()
    action.run()
  }
</script>

{#snippet face(item: MenuItem)}
  <span class="icon">
    {#if item.icon}<item.icon />{/if}
  </span>
  <span class="label">{item.label}</span>
  {#if 'groups' in item}
    <ChevronRight />
  {:else}
    {#if item.checked !== undefined}<span class="icon">
        {#if item.checked}<Check />{/if}
      </span>{/if}
    {#if item.shortcut && !$isTouch}<kbd aria-hidden="true">{shortcutText(item.shortcut)}</kbd>{/if}
  {/if}
{/snippet}

{#snippet list(all: MenuGroups)}
  {#each withoutEmpty(all) as group, index (index)}
    {#if index > 0}<DropdownMenu.Separator class="menu-line" />{/if}
    {#each group as item (item.label)}
      {#if !('groups' in item)}
        {const shared = $derived({
          disabled: item.disabled,
          textValue: item.label,
          onSelect: () => choose(item),
        })}
        {#if item.checked === undefined}
          <DropdownMenu.Item class={['menu-item', { danger: item.danger }]} {...shared}>
            {@render face(item)}
          </DropdownMenu.Item>
        {:else}
          <DropdownMenu.CheckboxItem class="menu-item" checked={item.checked} {...shared}>
            {@render face(item)}
          </DropdownMenu.CheckboxItem>
        {/if}
      {:else if $isCompact}
        <DropdownMenu.Item class="menu-item" onSelect={(event) => enter(event, item)}>
          {@render face(item)}
        </DropdownMenu.Item>
      {:else}
        <DropdownMenu.Sub>
          <DropdownMenu.SubTrigger class="menu-item">{@render face(item)}</DropdownMenu.SubTrigger>
          <DropdownMenu.SubContent class="popup menu" align="start" alignOffset={-4} collisionPadding={8}>
            {@render list(item.groups)}
          </DropdownMenu.SubContent>
        </DropdownMenu.Sub>
      {/if}
    {/each}
  {/each}
{/snippet}

<DropdownMenu.Root bind:open={() => true, onclose}>
  <DropdownMenu.Portal>
    <section aria-label={t('Commands')}>
      <DropdownMenu.Content
        class="popup menu"
        aria-label={label}
        bind:ref={sheet}
        loop
        {side}
        {align}
        {...floatingBeside(anchor)}
        {...slid}
      >
        {#if entered}
          <DropdownMenu.Item class="menu-item" onSelect={(event) => enter(event, undefined)}>
            <ChevronLeft /><strong>{entered.label}</strong>
          </DropdownMenu.Item>
          <DropdownMenu.Separator class="menu-line" />
        {/if}
        {@render list(entered?.groups ?? groups)}
      </DropdownMenu.Content>
    </section>
  </DropdownMenu.Portal>
</DropdownMenu.Root>

<style>
  :global {
    .popup.menu {
      --icon: 16px;
      min-width: 220px;
      max-width: calc(100vw - 2 * var(--space-2));
      max-height: var(--bits-floating-available-height);
      padding: var(--space-1);
      overflow-y: auto;
      /* A shadow at the foot while there is more below. The first layer scrolls, and covers it at the end. */
      background:
        linear-gradient(transparent, var(--surface) 50%) bottom / 100% 48px no-repeat local,
        linear-gradient(transparent, var(--scrim)) bottom / 100% 20px no-repeat,
        var(--surface);
      user-select: none;
    }

    .menu-item {
      display: flex;
      align-items: center;
      gap: 10px;
      min-height: calc(var(--control) - 4px);
      padding: 0 var(--space-2);
      border-radius: var(--radius);
      outline: none;
      break-inside: avoid;
      cursor: pointer;
    }

    .menu-item:is([data-highlighted], [data-state='open']) {
      background: var(--hover);
    }

    .menu-item[data-disabled] {
      opacity: 0.4;
      cursor: default;
    }

    .menu-item.danger {
      color: var(--danger);
    }

    .menu-line {
      height: 1px;
      margin: var(--space-1) calc(-1 * var(--space-1));
      background: var(--border);
    }
  }

  .icon {
    display: flex;
    flex: none;
    width: var(--icon);
  }

  .label {
    flex: auto;
  }

  kbd {
    margin-inline-start: var(--space-4);
    color: var(--muted);
    font: var(--text-small) var(--font);
  }
</style>
