<script lang="ts">
  import ArrowDown from '@lucide/svelte/icons/arrow-down'
  import ArrowUp from '@lucide/svelte/icons/arrow-up'
  import Ellipsis from '@lucide/svelte/icons/ellipsis'
  import EyeOff from '@lucide/svelte/icons/eye-off'
  import GripVertical from '@lucide/svelte/icons/grip-vertical'
  import PencilLine from '@lucide/svelte/icons/pencil-line'
  import { tick, untrack } from 'svelte'
  import { LIMITS, type Shape, type ShapePatch } from '../../core/board/shape'
  import { t } from '../../core/language/translate'
  import { facilitationOf } from '../../workshop/facilitation'
  import type { StoredBoard } from '../../core/storage/stored-board'
  import type { Editor } from '../../editor/editor'
  import IconButton from '../kit/IconButton.svelte'
  import Menu from '../kit/Menu.svelte'
  import type { MenuGroups } from '../kit/menu'
  import FramePicture from './FramePicture.svelte'

  interface Props {
    editor: Pick<Editor, 'board'>
    blobs: StoredBoard['blobs']
    frame: Shape
    /** Its number as a slide. A skipped frame has none. */
    number: number | undefined
    /** The frames of its level, itself included. */
    level: () => readonly Shape[]
    onjump: () => void
    onmove: (to: number) => void
    ongrab: (event: PointerEvent) => void
  }

  const { editor, blobs, frame, number, level, onjump, onmove, ongrab }: Props = $props()
  const { board } = $derived(editor)
  const { mayChangeAll } = $derived(facilitationOf(board))
  const id = $derived(frame.id)
  const name = $derived(frame.text || t('Frame'))
  let isRenaming = $state(false)
  let jump = $state<HTMLElement>()

  const change = (patch: ShapePatch): void => board.edit((edit) => edit.update(id, patch))

  function menu(): MenuGroups {
    const frames = level()
    const place = frames.findIndex((other) => other.id === id)
    return [
      [
        { label: t('Rename'), icon: PencilLine, run: () => (isRenaming = true) },
        {
          label: t('Skip when presenting'),
          icon: EyeOff,
          checked: frame.skipped,
          run: () => change({ skipped: !frame.skipped }),
        },
      ],
      [
        { label: t('Move up'), icon: ArrowUp, disabled: place === 0, run: () => onmove(place - 1) },
        {
          label: t('Move down'),
          icon: ArrowDown,
          disabled: place === frames.length - 1,
          run: () => onmove(place + 1),
        },
      ],
    ]
  }

  function startTyping(field: HTMLInputElement): void {
    // Once: a colleague's change to the frame must not replace what is being typed.
    field.defaultValue = untrack(() => frame.text)
    field.focus()
    field.select()
  }

  function rename({ value, defaultValue }: HTMLInputElement): void {
    if (isRenaming && $mayChangeAll && value !== defaultValue) change({ text: value.trim() })
    isRenaming = false
  }

  async function onkeydown(event: KeyboardEvent & { currentTarget: HTMLInputElement }): Promise<void> {
    if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return
    event.stopPropagation()
    event.preventDefault()
    if (event.key === 'Enter') rename(event.currentTarget)
    isRenaming = false
    await tick()
    jump?.focus()
  }
</script>

{#if $mayChangeAll}<span class="grip muted" aria-hidden="true" onpointerdown={ongrab}>
    <GripVertical />
  </span>{/if}
{#if isRenaming}
  <input
    class="input"
    aria-label={t('Name')}
    maxlength={LIMITS.nameLength}
    onblur={({ currentTarget }) => rename(currentTarget)}
    {onkeydown}
    {@attach startTyping}
  />
{:else}
  <button bind:this={jump} type="button" class={['row', { skipped: frame.skipped }]} onclick={onjump}>
    <FramePicture {board} {id} {blobs} />
    <span class="words">
      <span class="name">{name}</span>
      <small class="muted">{number ? t('Slide {number}', { number }) : t('Skipped')}</small>
    </span>
  </button>
{/if}
{#if $mayChangeAll}
  <Menu label={name} groups={menu} align="end">
    {#snippet trigger(props)}<IconButton
        {...props}
        label={t('Actions for {name}', { name })}
        icon={Ellipsis}
      />{/snippet}
  </Menu>
{/if}

<style>
  .grip {
    --icon: 16px;
    display: grid;
    flex: none;
    align-self: stretch;
    place-items: center;
    width: calc(var(--control) - 12px);
    cursor: grab;
    touch-action: none;
  }

  button {
    flex: 1;
    gap: var(--space-3);
    min-width: 0;
    padding: var(--space-1);
    border-radius: var(--radius);
    text-align: start;
  }

  .skipped :global(img) {
    opacity: 0.35;
  }

  .words {
    display: grid;
  }

  .name {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
    font-weight: 500;
    line-height: 1.25;
  }
</style>
