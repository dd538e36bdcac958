<script lang="ts">
  import Save from '@lucide/svelte/icons/save'
  import { t } from '../../core/language/translate'
  import { papers, type Template } from '../../workshop/templates/built-in'
  import type { FilePorts } from '../files/ports'
  import Button from '../kit/Button.svelte'
  import Dialog from '../kit/Dialog.svelte'
  import { loadOnDemand } from '../kit/on-demand'
  import { libraries } from '../shapes/libraries'
  import SavedTemplates from './SavedTemplates.svelte'
  import { addTemplate, loadTemplates, type ReadTemplate } from './template-actions'
  import TemplateCard from './TemplateCard.svelte'

  const { ports, onclose }: { ports: FilePorts; onclose: () => void } = $props()
  const { board, commands } = $derived(ports.editor)
  let isChosen = false

  /** It stays open meanwhile, since a team's pictures come only while the team is open. */
  function choose(read: ReadTemplate): void {
    if (isChosen) return
    isChosen = true
    void addTemplate(ports, read).then(onclose)
  }

  function save(): void {
    commands.run('template.save')
    onclose()
  }
</script>

{#snippet group(title: string, templates: readonly Template[])}
  <section aria-label={title}>
    <h3 class="muted">{title}</h3>
    {#each templates as template (template.name)}
      <TemplateCard {...template} measure={board.measure} onchoose={() => choose(async () => template)} />
    {/each}
  </section>
{/snippet}

{#snippet saving()}<Button icon={Save} onclick={save}>{t('Save as template…')}</Button>{/snippet}

<Dialog title={t('Add a template')} size="full" actions={board.size > 0 ? saving : undefined} {onclose}>
  <div class="stack">
    {#each $libraries as library (library)}
      <SavedTemplates
        {ports}
        {library}
        others={$libraries.filter((other) => other !== library)}
        onchoose={choose}
      />
    {/each}
    {#await loadOnDemand(loadTemplates) then templates}
      {#if templates}{@render group(t('Workshops and plans'), templates)}{/if}
      {@render group(t('Ruled paper'), papers())}
    {/await}
  </div>
</Dialog>

<style>
  div :global(section) {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(260px, 40%), 1fr));
    gap: var(--space-2);
  }

  div :global(h3) {
    grid-column: 1 / -1;
    padding-inline: var(--space-2);
    font-size: var(--text-small);
    font-weight: 600;
  }
</style>
