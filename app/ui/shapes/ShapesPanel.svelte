<!-- @component Everything that can be put on the board ready-made: diagram shapes, icons and the libraries. -->
<script lang="ts">
  import { t } from '../../core/language/translate'
  import SidePanel from '../chrome/SidePanel.svelte'
  import type { FilePorts } from '../files/ports'
  import Field from '../kit/Field.svelte'
  import { isTouch } from '../kit/media'
  import Segmented from '../kit/Segmented.svelte'
  import Catalogue from './Catalogue.svelte'
  import Libraries from './Libraries.svelte'
  import { panelTab } from './panel-state'

  const { ports, onclose }: { ports: FilePorts; onclose: () => void } = $props()
  const { editable } = $derived(ports.editor)
  const tabs = [
    { value: 'shapes', label: t('Shapes') },
    { value: 'library', label: t('Library') },
  ] as const
  let query = $state('')
  let results: HTMLElement

  $effect(() => {
    if (!$editable) onclose()
  })

  /** After the panel has taken the focus. A phone's keyboard would cover what there is to choose from. */
  function takeFocus(field: HTMLElement): void {
    if (!isTouch.get()) queueMicrotask(() => field.focus())
  }

  function onkeydown(event: KeyboardEvent): void {
    const first = results.querySelector<HTMLElement>('[data-tile]')
    if (event.isComposing || (event.key !== 'ArrowDown' && event.key !== 'Enter')) return
    event.preventDefault()
    if (event.key === 'Enter' && query.trim()) first?.click()
    else first?.focus()
  }
</script>

<SidePanel title={t('Shapes and library')} {onclose}>
  {#snippet heading()}
    <div class="tabs">
      <Segmented
        label={t('Shapes and library')}
        options={tabs}
        value={$panelTab}
        onchange={(tab) => panelTab.set(tab)}
      />
    </div>
  {/snippet}
  {const label = $derived(
    $panelTab === 'shapes' ? t('Find a shape, icon, logo or emoji') : t('Find in the library'),
  )}
  <div class="search">
    <Field
      {label}
      placeholder={label}
      hideLabel
      type="search"
      bind:value={query}
      {onkeydown}
      {@attach takeFocus}
    />
  </div>
  <div class="results" bind:this={results}>
    {#if $panelTab === 'shapes'}
      <Catalogue editor={ports.editor} query={query.trim().toLowerCase()} />
    {:else}
      <Libraries {ports} query={query.trim().toLowerCase()} />
    {/if}
  </div>
</SidePanel>

<style>
  .tabs {
    flex: 1;
  }

  .search {
    position: sticky;
    z-index: 1;
    top: calc(-1 * var(--space-1));
    padding-block: var(--space-1);
    background: var(--surface);
  }

  .results {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
  }
</style>
