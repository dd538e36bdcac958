<script lang="ts">
  import ChevronUp from '@lucide/svelte/icons/chevron-up'
  import Table from '@lucide/svelte/icons/table'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import CommandButton from '../commands/CommandButton.svelte'
  import CommandMenu from '../commands/CommandMenu.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import { isShort, isTouch } from '../kit/media'
  import { chromeMode } from './panels'
  import { layOutToolbar } from './toolbar-layout'

  const BUTTON_PITCH = { mouse: 42, touch: 44, kiosk: 56 }
  const MARGINS = 24
  /** A phone on its side keeps undo beside the toolbar, to save a row. */
  const UNDO_WIDTH = 100
  const INSERTS = ['insert.table', 'insert.column', 'insert.mindMap']
  const STEPS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 }

  const {
    editor,
  }: { editor: Pick<Editor, 'commands' | 'revision' | 'selection' | 'tool' | 'editable' | 'view'> } = $props()
  const { tool, editable, commands } = $derived(editor)
  const size = $derived(editor.view.size)
  const current = $derived(`tool.${$tool}`)
  let recent = $state<string>()

  const ids = $derived.by(() => {
    return commands
      .all()
      .filter(({ id, section }) => section === 'tools' || id === 'files.image')
      .map(({ id }) => id)
      .concat($editable && $chromeMode !== 'kiosk' ? 'insert' : [])
  })
  const room = $derived(
    Math.floor(
      ($size.width - MARGINS - ($isShort ? UNDO_WIDTH : 0)) /
        BUTTON_PITCH[$chromeMode === 'kiosk' ? 'kiosk' : $isTouch ? 'touch' : 'mouse'],
    ),
  )
  const { shown, overflow } = $derived(layOutToolbar(ids, room, recent))

  $effect.pre(() => {
    if (overflow.includes(current)) recent = current
  })

  /** The toolbar is one stop for Tab, and the arrows move along it. */
  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
    const step = STEPS[event.key]
    if (!step) return
    event.preventDefault()
    const buttons = [...event.currentTarget.querySelectorAll('button')]
    buttons.at((buttons.indexOf(event.target as HTMLButtonElement) + step) % buttons.length)?.focus()
  }
</script>

<div class="island" role="toolbar" aria-label={t('Tools')} tabindex="-1" {onkeydown}>
  {#each shown as id (id)}
    {#if id === 'insert'}
      <CommandMenu {editor} label={t('Table, column or mind map')} content={INSERTS} side="top">
        {#snippet trigger(props)}<IconButton {...props} icon={Table} tabindex={-1} />{/snippet}
      </CommandMenu>
    {:else}<CommandButton {editor} {id} tabindex={id === current ? 0 : -1} />{/if}
  {/each}
  {#if overflow.length > 0}
    <CommandMenu
      {editor}
      label={t('More tools')}
      content={overflow.flatMap((id) => (id === 'insert' ? INSERTS : id))}
      side="top"
      align="end"
    >
      {#snippet trigger(props)}<IconButton {...props} icon={ChevronUp} tabindex={-1} />{/snippet}
    </CommandMenu>
  {/if}
</div>

<style>
  div {
    --icon: 20px;
  }

  div :global([aria-pressed='true']) {
    background: var(--accent);
    color: var(--on-accent);
  }

  @media (pointer: fine) {
    div {
      --control: 40px;
    }
  }
</style>
