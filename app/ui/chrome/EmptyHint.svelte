<script lang="ts">
  import { t } from '../../core/language/translate'
  import Keys from '../commands/Keys.svelte'
  import { isTouch } from '../kit/media'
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

  .row > :global(:not(:first-child)) {
    margin-inline-start: var(--space-2);
  }
</style>
