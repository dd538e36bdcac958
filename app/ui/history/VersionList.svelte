<script lang="ts">
  import Bookmark from '@lucide/svelte/icons/bookmark'
  import Clock from '@lucide/svelte/icons/clock'
  import Eraser from '@lucide/svelte/icons/eraser'
  import History from '@lucide/svelte/icons/history'
  import { t } from '../../core/language/translate'
  import type { Version } from '../../core/storage/board-database'
  import { ago } from '../home/wording'

  const REASONS = {
    automatic: { Icon: Clock, label: () => t('Automatic version') },
    deletion: { Icon: Eraser, label: () => t('Before a large deletion') },
    restore: { Icon: History, label: () => t('Before a restore') },
    named: { Icon: Bookmark, label: ({ name }: Version) => name },
  }

  let { versions, chosenId = $bindable() }: { versions: readonly Version[]; chosenId: string } = $props()
  const name = $props.id()
</script>

<div role="radiogroup" aria-label={t('Versions')}>
  {#each versions as version (version.id)}
    {const { Icon, label } = $derived(REASONS[version.reason])}
    <label class="row">
      <input type="radio" {name} value={version.id} bind:group={chosenId} />
      <Icon />
      <span class="truncated">
        <strong class="truncated" dir="auto">{label(version)}</strong>
        <small class="muted">
          {t('{when} · {count, plural, one {# shape} other {# shapes}}', {
            when: ago(version.takenAt),
            count: version.shapeCount,
          })}
        </small>
      </span>
    </label>
  {/each}
</div>

<style>
  div {
    overflow: auto;
  }

  label {
    position: relative;
    gap: var(--space-3);
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
  }

  label:hover {
    background: var(--hover);
  }

  label:has(:checked) {
    background: var(--accent-soft);
  }

  input {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    border-radius: inherit;
    outline-offset: -2px;
    appearance: none;
    cursor: pointer;
  }

  strong {
    display: block;
    font-weight: 500;
  }

  small {
    font-size: var(--text-small);
  }
</style>
