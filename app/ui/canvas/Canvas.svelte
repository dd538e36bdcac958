<script lang="ts">
  import type { ReadableAtom } from 'nanostores'
  import { flushSync, onMount } from 'svelte'
  import type { Theme } from '../../core/board/palette'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import type { DecodePicture } from '../../render/pictures/decode'
  import type { LoadPicture } from '../../render/pictures/picture-cache'
  import { Stage } from '../../render/stage'
  import type { Companion } from '../../core/sync/status'
  import { listenToClipboard, type Arrivals } from './clipboard-events'
  import { listenToKeys } from './key-events'
  import { listenToPointers } from './pointer-events'
  import TextEditor from './TextEditor.svelte'

  interface Props extends Arrivals {
    editor: Editor
    theme: Theme
    companions: ReadableAtom<readonly Companion[]>
    loadPicture: LoadPicture
    decodePicture: DecodePicture
  }

  const { editor, theme, companions, loadPicture, decodePicture, onTransfer, onError }: Props = $props()
  const editing = $derived(editor.text.current)
  const cursor = $derived(editor.cursor)

  let element: HTMLDivElement
  let layers: HTMLDivElement
  let stage: Stage | undefined = $state.raw()

  /** Resolves when what is in view is painted sharp. */
  export const whenSharp = (): Promise<void> => stage?.whenSharp() ?? Promise.resolve()
  export const focus = (): void => element.focus({ preventScroll: true })

  onMount(() => {
    const shown = new Stage(layers, editor.board, loadPicture, decodePicture)
    const measure = (): void =>
      editor.view.size.set({ width: element.clientWidth, height: element.clientHeight })
    measure()
    shown.setTheme(theme)
    const listening = new AbortController()
    listenToPointers(element, editor, listening.signal)
    listenToKeys(element, editor, listening.signal)
    listenToClipboard(editor, { onTransfer, onError }, listening.signal)
    // Phones open their keyboard only for a field that is focused within the touch itself.
    element.addEventListener('pointerup', () => flushSync(), listening)
    addEventListener('resize', measure, listening)
    const stops = [
      // A kiosk offers nothing that leads away from the board.
      editor.events.on(
        'link',
        (link) => 'kiosk' in document.documentElement.dataset || open(link, '_blank', 'noreferrer'),
      ),
      editor.view.size.subscribe((size) => shown.setSize(size)),
      editor.view.camera.subscribe((camera) => shown.setCamera(camera)),
      editor.overlay.subscribe((overlay) => shown.setOverlay(overlay)),
      editor.preferences.subscribe(({ grid }) => shown.setGrid(grid)),
      editor.text.current.listen((now) => now || !element.contains(document.activeElement) || focus()),
    ]
    stage = shown
    focus()
    return () => {
      listening.abort()
      for (const stop of stops) stop()
      shown.destroy()
    }
  })

  $effect(() => stage?.setTheme(theme))
  $effect(() => {
    const shown = stage
    return companions.subscribe((peers) => shown?.setPeers(peers))
  })
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<div
  bind:this={element}
  id="canvas"
  class="canvas"
  role="application"
  aria-label={t('Board')}
  aria-describedby="canvas-help"
  tabindex="0"
  style:cursor={$cursor}
>
  <div bind:this={layers} class="layers" aria-hidden="true"></div>
  {#if $editing}
    {#key $editing.shape.id}
      <TextEditor {editor} editing={$editing} {theme} />
    {/key}
  {/if}
</div>
<p id="canvas-help" hidden>
  {t(
    'Press Enter to select a shape, Tab for the next one, the arrow keys to move it, and Escape to let go. Press the question mark for all keys.',
  )}
</p>

<style>
  .canvas {
    position: fixed;
    inset: 0;
    overflow: clip;
    outline: none;
    touch-action: none;
    user-select: none;
    -webkit-user-select: none;
    -webkit-touch-callout: none;
  }

  .layers {
    position: absolute;
    inset: 0;
    pointer-events: none;
  }
</style>
