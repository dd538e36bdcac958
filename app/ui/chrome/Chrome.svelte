<!-- @component The controls that float over the canvas, laid out for desktop, tablet and phone. -->
<script lang="ts">
  import LocateFixed from '@lucide/svelte/icons/locate-fixed'
  import MenuIcon from '@lucide/svelte/icons/menu'
  import Presentation from '@lucide/svelte/icons/presentation'
  import type { Snippet } from 'svelte'
  import { kindOf } from '../../core/board/kinds'
  import type { BlobStore } from '../../core/storage/pictures/blobs'
  import type { Editor } from '../../editor/editor'
  import { TOOLS } from '../../editor/tools'
  import { t } from '../../core/language/translate'
  import { withAllCommands } from '../commands/all-commands'
  import CommandButton from '../commands/CommandButton.svelte'
  import CommandMenu from '../commands/CommandMenu.svelte'
  import ContextMenu from '../commands/ContextMenu.svelte'
  import Button from '../kit/Button.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import { isCompact, isNarrow, isWide } from '../kit/media'
  import OnDemand from '../kit/OnDemand.svelte'
  import PenStyle from '../style/PenStyle.svelte'
  import Announcer from './Announcer.svelte'
  import BoardTitle from './BoardTitle.svelte'
  import { contentInView } from './content-in-view'
  import EmptyHint from './EmptyHint.svelte'
  import { keepFocusOnCanvas } from './focus'
  import { reportFreeArea } from './free-area'
  import { chromeMode, panels } from './panels'
  import Slot from './Slot.svelte'
  import Toolbar from './Toolbar.svelte'
  import ToolHint from './ToolHint.svelte'
  import UndoButtons from './UndoButtons.svelte'
  import ZoomControls from './ZoomControls.svelte'

  interface Props {
    editor: Editor
    blobs: BlobStore
    /** False while the board is still to come from a peer, and so only looks empty. */
    hasBoard: boolean
    saving: Snippet
    people: Snippet
    notice: Snippet
  }

  const { editor, blobs, hasBoard, saving, people, notice }: Props = $props()
  const { minimap, search } = panels
  const { editable, tool, isBusy } = $derived(editor)
  const { isGuest } = $derived(editor.board)
  const { isPressed } = $derived(editor.pointers)
  const selected = $derived(editor.selection.current)
  const content = $derived(contentInView(editor))
  const isFull = $derived($chromeMode === 'full')
  const hasTools = $derived(isFull || $chromeMode === 'kiosk')
  const canDraw = $derived($editable && hasTools)
</script>

{#snippet goingOn()}<div class="going-on"><Slot place="notices" /></div>{/snippet}

<section class="over-canvas" aria-label={t('On the board')}><Slot place="canvas" /></section>

<div class={['chrome', { narrow: $isNarrow }]} {@attach keepFocusOnCanvas}>
  <!-- Slides only hide it, so that a failure to save is still reported. -->
  {#if isFull || $chromeMode === 'slides'}<header style:display={isFull ? undefined : 'none'}>
      <div class="island board">
        <CommandMenu {editor} label={t('Menu')} content="main">
          {#snippet trigger(props)}<IconButton {...props} icon={MenuIcon} />{/snippet}
        </CommandMenu>
        <BoardTitle board={editor.board} editable={$editable && !$isGuest} />
        {@render saving()}
      </div>
      {#if $isWide && isFull}{@render goingOn()}{/if}
      <div class="corner row">
        {#if !$isCompact}
          <div class="island">
            <Button
              variant="quiet"
              icon={Presentation}
              onclick={() => editor.commands.runWhenAdded('workshop')}
            >
              {t('Workshop')}
            </Button>
            <CommandButton {editor} id="frames" />
            <CommandButton {editor} id="view.search" />
            <CommandButton {editor} id="help.shortcuts" />
          </div>
        {/if}
        {@render people()}
      </div>
    </header>{/if}

  <section class="notices" aria-label={t('Notices')}>
    {#if isFull}{@render notice()}{/if}
    {#if !$isWide || !isFull}{@render goingOn()}{/if}
    {#if $search}<OnDemand
        load={() => import('../finding/SearchPanel.svelte')}
        props={{ editor, blobs }}
        input={{ kind: 'dialog', oncancel: () => search.set(false) }}
      />{/if}
    <div class="free" {@attach reportFreeArea(editor.view)}>
      {#if $content === 'none' && hasTools}
        <div class="island">
          <Button variant="quiet" icon={LocateFixed} onclick={() => editor.commands.run('view.fit')}>
            {t('Back to content')}
          </Button>
        </div>
      {:else if $content === 'board is empty' && hasBoard && $editable && !$isBusy && isFull}
        <EmptyHint commands={editor.commands} />
      {/if}
      {#if $selected.only?.link && !$isBusy && isFull}
        <OnDemand load={() => import('./LinkChip.svelte')} props={{ editor, shape: $selected.only }} />
      {/if}
    </div>
  </section>

  <section class="tools" aria-label={t('Drawing')}>
    {#if hasTools}<Toolbar {editor} />{/if}
    <Slot place="tools" />
  </section>

  {#if canDraw}
    <section class="options" aria-label={t('Tool options')}>
      {#if !$isNarrow}<ToolHint {editor} />{/if}
      {#if TOOLS[$tool].role === 'draws' && kindOf({ type: $tool }).body === 'stroke'}
        <PenStyle {editor} />
      {:else if TOOLS[$tool].role !== 'looks'}
        <OnDemand load={() => import('../style/ToolStyle.svelte')} props={{ editor }} />
      {/if}
    </section>
    <!-- It gives way to a drag, whose first frame must not wait for it either. -->
    {#if $selected.ids.size > 0 && !$isPressed}
      <OnDemand
        load={() => withAllCommands(editor.commands, import('../style/SelectionBar.svelte'))}
        props={{ editor }}
      />
    {/if}
    <section class="undo" aria-label={t('Undo and redo')}><UndoButtons {editor} /></section>
  {/if}

  <section class="side" aria-label={t('Workshop')}><Slot place="side" /></section>

  {#if isFull}<div class="panel"><Slot place="panel" /></div>{/if}

  <section class="view" aria-label={t('View')}>
    {#if $minimap && isFull}
      <div class="minimap">
        <OnDemand load={() => import('../finding/MinimapPanel.svelte')} props={{ editor }} />
      </div>
    {/if}
    {#if !$isCompact && hasTools}<ZoomControls {editor} />{/if}
  </section>
</div>

{#if isFull}<ContextMenu {editor} />{/if}
<Announcer events={editor.events} />

<style>
  .over-canvas {
    position: fixed;
    display: block;
    z-index: calc(var(--layer-chrome) - 1);
    inset: 0;
    overflow: clip;
    pointer-events: none;
  }

  .chrome {
    --edge: var(--space-3);
    --panel-width: 352px;
    --panel-height: 46dvh;
    position: fixed;
    z-index: var(--layer-chrome);
    inset: max(var(--edge), env(safe-area-inset-top)) max(var(--edge), env(safe-area-inset-right))
      max(var(--edge), env(safe-area-inset-bottom)) max(var(--edge), env(safe-area-inset-left));
    display: grid;
    grid-template: auto minmax(0, 1fr) auto auto / minmax(0, 1fr) auto minmax(0, 1fr);
    column-gap: var(--space-2);
    pointer-events: none;
    -webkit-user-select: none;
    user-select: none;
  }

  header {
    display: flex;
    grid-area: 1 / 1 / 2 / 4;
    align-items: start;
    gap: var(--space-2);
    margin-bottom: var(--space-2);
  }

  .board {
    min-width: 0;
  }

  .going-on {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    justify-content: center;
    gap: var(--space-2);
    max-width: 100%;
  }

  .going-on:not(:has(:global(*))) {
    display: none;
  }

  header > .going-on {
    flex: 1;
    min-width: 400px;
  }

  .corner {
    flex: none;
    margin-inline-start: auto;
  }

  section {
    display: flex;
    flex-direction: column;
    gap: var(--space-2);
    min-height: 0;
  }

  .notices {
    grid-area: 2 / 1 / 3 / 4;
    align-items: center;
  }

  /* What the controls leave of the window. */
  .free {
    display: flex;
    flex: 1;
    align-items: start;
    align-self: stretch;
    justify-content: center;
    min-height: 0;
  }

  .options {
    --control: 34px;
    position: relative;
    z-index: 1;
    grid-area: 3 / 1 / 4 / 4;
    place-self: end center;
    align-items: center;
    margin-bottom: var(--space-2);
  }

  @media (pointer: coarse) {
    .options,
    .narrow .undo {
      --control: 38px;
    }
  }

  .side {
    grid-area: 2 / 1 / 3 / 4;
    align-items: end;
    justify-content: center;
  }

  .panel {
    z-index: 1;
    display: flex;
    grid-area: 2 / 1 / 3 / 4;
    justify-self: end;
    width: var(--panel-width);
    min-height: 0;
    margin-bottom: var(--space-2);
  }

  /* What else is in that row makes way for the panel. */
  .chrome:has(.panel > :global(*)) {
    --aside: calc(var(--panel-width) + var(--space-2));
    --below: calc(var(--panel-height) + var(--space-2));
  }

  .notices,
  .side,
  .minimap {
    margin-right: var(--aside, 0);
  }

  .tools {
    flex-direction: column-reverse;
    grid-area: 4 / 2;
  }

  .undo {
    grid-area: 4 / 1;
    place-self: end start;
  }

  .view {
    grid-area: 2 / 1 / 5 / 4;
    align-items: end;
    justify-content: end;
  }

  /* The toolbar leaves no room beside it. */
  @media (max-width: 1059px) {
    .view {
      grid-row: 2 / 4;
      margin: 0 var(--aside, 0) var(--space-2) 0;
    }

    .minimap {
      margin-right: 0;
    }
  }

  .narrow {
    --edge: var(--space-2);
    column-gap: 0;
  }

  .narrow .view {
    z-index: -1;
    flex-direction: column-reverse;
    justify-content: start;
  }

  /* Undo shares a row with the tool's options. */
  @media (min-height: 480px) {
    .narrow .undo,
    .narrow .options {
      grid-area: 3 / 2;
      margin-bottom: var(--space-2);
    }

    .narrow .options {
      justify-self: end;
      max-width: calc(100vw - 110px);
    }
  }

  @media (max-height: 479px) {
    .chrome {
      grid-template-columns: minmax(96px, 1fr) auto minmax(0, 1fr);
    }
  }

  /* Content that is fitted to an upright phone fills its width, and leaves room above the two bars. */
  @media (orientation: portrait) {
    .narrow .side {
      justify-content: end;
      padding-bottom: var(--space-2);
    }
  }

  /* Under the header, since the tools and the messages are at the foot. */
  @media (orientation: portrait) and (max-width: 719px) {
    .panel {
      width: 100%;
      height: var(--panel-height);
    }

    .notices,
    .side,
    .view {
      margin-top: var(--below, 0);
      margin-right: 0;
    }
  }

  @media print {
    .chrome,
    .over-canvas {
      display: none;
    }
  }
</style>
