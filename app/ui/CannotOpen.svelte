<script lang="ts">
  import { t } from '../core/language/translate'
  import { openNewBoard } from './saving/navigation'
  import Button from './kit/Button.svelte'

  const { error }: { error: unknown } = $props()
  /** There the button would lead a passer-by to every board in the browser. */
  const isKiosk = new URLSearchParams(location.search).has('kiosk')
</script>

<main class="stack">
  <img src="./logo.svg" alt="Meshboard" width="44" height="44" />
  <h1>{t('This board cannot be opened')}</h1>
  <p role="alert">{error instanceof Error ? error.message : error}</p>
  <p class="muted">{t('The boards in this browser are untouched.')}</p>
  {#if !isKiosk}<Button variant="primary" onclick={openNewBoard}>{t('Start a new board')}</Button>{/if}
</main>

<style>
  main {
    position: fixed;
    z-index: var(--layer-chrome);
    inset: 0;
    align-items: center;
    justify-content: center;
    padding: var(--space-5);
    background: var(--canvas);
    text-align: center;
  }

  h1 {
    font-size: var(--text-title);
    font-weight: 600;
  }

  p {
    max-width: 420px;
  }
</style>
