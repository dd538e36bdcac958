<script lang="ts">
  import { t } from '../../core/language/translate'
  import type { CommandTable } from '../../editor/commands/table'
  import Keys from '../commands/Keys.svelte'
  import { isTouch } from '../kit/media'

  const { commands }: { commands: Pick<CommandTable, 'run' | 'runWhenAdded'> } = $props()
</script>

<div class="stack muted">
  <img src="./logo.svg" alt="" width="44" height="44" />
  <h2>{t('Start drawing')}</h2>
  <p>{t('The board stays in this browser. Share its link to draw together.')}</p>
  {#if !$isTouch}
    <p class="row">
      <Keys shortcut="N" />{t('Sticky note')}
      <Keys shortcut="/" />{t('Commands')}
      <Keys shortcut="?" />{t('Shortcuts')}
    </p>
  {/if}
  <p class="ways">
    <button onclick={() => commands.runWhenAdded('work.template')}>{t('Add a template…')}</button>
    <button onclick={() => commands.run('files.open')}>{t('Open a file…')}</button>
  </p>
</div>

<style>
  div {
    position: fixed;
    z-index: -1;
    inset: 0 var(--space-6) 8vh;
    align-items: center;
    justify-content: center;
    text-align: center;
  }

  h2 {
    color: var(--text);
    font-size: var(--text-title);
    font-weight: 600;
    letter-spacing: -0.01em;
  }

  p {
    max-width: 260px;
    text-wrap: balance;
  }

  .row {
    max-width: none;
    margin-top: var(--space-2);
    font-size: var(--text-small);
  }

  /* Under the title, since in the middle they would catch the first stroke. */
  .ways {
    position: fixed;
    top: calc(env(safe-area-inset-top) + var(--control) + 28px);
    left: var(--space-4);
  }

  button {
    padding: 6px;
    color: var(--accent);
    pointer-events: auto;
  }

  .row > :global(:not(:first-child)) {
    margin-inline-start: var(--space-2);
  }
</style>
