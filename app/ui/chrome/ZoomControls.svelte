<script lang="ts">
  import { untrack } from 'svelte'
  import { Alarm, systemClock } from '../../../signaling/platform/clock'
  import type { Editor } from '../../editor/editor'
  import { language, t } from '../../core/language/translate'
  import CommandButton from '../commands/CommandButton.svelte'
  import CommandMenu from '../commands/CommandMenu.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import { panels } from './panels'

  const ZOOM_COMMANDS = ['view.zoomIn', 'view.zoomOut', 'view.actualSize', 'view.fit', 'view.selection']
  /** Laying the figure out anew would be a quarter of each frame of a zoom. */
  const REFRESH_MILLISECONDS = 100
  const percent = new Intl.NumberFormat(language(), { style: 'percent' })
  const smallPercent = new Intl.NumberFormat(language(), { style: 'percent', maximumSignificantDigits: 1 })

  const { editor }: { editor: Pick<Editor, 'commands' | 'revision' | 'selection' | 'view'> } = $props()
  const { minimap } = panels
  let zoom = $state(untrack(() => editor.view.zoom))
  const level = $derived((zoom < 0.01 ? smallPercent : percent).format(zoom))

  $effect(() => {
    let shownAt = -Infinity
    function show(): void {
      zoom = editor.view.zoom
      shownAt = systemClock.now()
    }
    const refresh = new Alarm(systemClock, show)
    return editor.view.camera.listen((now, before) => {
      if (now.zoom === before?.zoom) return
      if (systemClock.now() - shownAt > 2 * REFRESH_MILLISECONDS) show()
      else refresh.ensure(REFRESH_MILLISECONDS)
    })
  })
</script>

<div class="island">
  <CommandButton {editor} id="view.zoomOut" />
  <CommandMenu {editor} label={t('Zoom: {level}', { level })} content={ZOOM_COMMANDS} side="top">
    {#snippet trigger(props)}<IconButton {...props}><span>{level}</span></IconButton>{/snippet}
  </CommandMenu>
  <CommandButton {editor} id="view.zoomIn" />
  <CommandButton {editor} id="view.minimap" pressed={$minimap} />
</div>

<style>
  span {
    width: 52px;
    font-variant-numeric: tabular-nums;
  }
</style>
