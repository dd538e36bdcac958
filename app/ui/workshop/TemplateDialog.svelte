<script lang="ts">
  import { boxOf, expand } from '../../core/board/geometry/bounds'
  import { paintOf } from '../../core/board/palette'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import { addTemplate, extentOfTemplate, templates, type Template } from '../../workshop/templates'
  import Dialog from '../kit/Dialog.svelte'
  import { theme } from '../kit/theme'

  const RULINGS = {
    squared: 'M0 80H160M80 0V160',
    axes: 'M0 80H160M80 0V160',
    lined: 'M0 80H160',
    dotted: 'M70 80h20M80 70v20',
  }

  const { editor, onclose }: { editor: Editor; onclose: () => void } = $props()
  const id = $props.id()

  function choose(template: Template): void {
    addTemplate(editor, template)
    // Columns are for notes, while ruled paper is for the pen.
    if (template.panels.every(({ paper }) => paper === 'plain')) editor.tool.set('select')
    onclose()
  }
</script>

<Dialog
  title={t('Add a template')}
  description={t('Its layout is locked, so that nobody moves or deletes it by mistake.')}
  size="large"
  {onclose}
>
  <div>
    {#each templates() as template (template.name)}
      {const { x, y, width, height } = $derived(boxOf(expand(extentOfTemplate(template), 40)))}
      <button type="button" onclick={() => choose(template)}>
        <svg viewBox="{x} {y} {width} {height}" aria-hidden="true">
          {#each template.panels as { x, y, width, height, fill, paper }, index (index)}
            <rect {x} {y} {width} {height} rx="30" fill={paintOf(fill, 'fill', $theme) ?? 'var(--surface)'} />
            {#if paper !== 'plain'}
              <pattern id="{id}-{paper}" width="160" height="160" patternUnits="userSpaceOnUse">
                <path d={RULINGS[paper]} />
              </pattern>
              <rect {x} {y} {width} {height} rx="30" fill="url(#{id}-{paper})" />
              {#if paper === 'axes'}<path
                  d="M{x} {y + 560}h{width}M{x + 880} {y}v{height}"
                  stroke-width="24"
                />{/if}
            {/if}
          {/each}
        </svg>
        {template.name}
      </button>
    {/each}
  </div>
</Dialog>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(190px, 40%), 1fr));
    gap: var(--space-3);
  }

  button {
    display: grid;
    gap: var(--space-2);
    padding: var(--space-3);
    border-radius: var(--radius-large);
    background: var(--sunken);
    font-weight: 500;
  }

  button:hover {
    background: var(--accent-soft);
  }

  svg {
    width: 100%;
    aspect-ratio: 8 / 5;
    stroke: var(--border-strong);
    stroke-width: 6;
  }
</style>
