<script lang="ts">
  import type { Editor } from '../../editor/editor'
  import { language, t } from '../../language/translate'
  import CommandButton from '../commands/CommandButton.svelte'
  import CommandMenu from '../commands/CommandMenu.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import { panels } from './panels'

  const ZOOM_COMMANDS = ['view.zoomIn', 'view.zoomOut', 'view.actualSize', 'view.fit', 'view.selection']
  const percent = new Intl.NumberFormat(language(), { style: 'percent' })
  const smallPercent = new Intl.NumberFormat(language(), { style: 'percent', maximumSignificantDigits: 1 })

  const { editor }: { editor: Pick<Editor, 'commands' | 'revision' | 'selection' | 'view'> } = $props()
  const { minimap } = panels
  const camera = $derived(editor.view.camera)
  const zoom = $derived($camera.zoom)
  const level = $derived((zoom < 0.01 ? smallPercent : percent).format(zoom))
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
