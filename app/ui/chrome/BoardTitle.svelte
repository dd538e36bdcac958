<script lang="ts">
  import type { Board } from '../../core/board/board'
  import { LIMITS } from '../../core/board/shape'
  import { t } from '../../core/language/translate'
  import { focusCanvas } from './focus'
  import { FIELD_IDS } from './panels'

  const { board, editable }: { board: Pick<Board, 'title' | 'edit' | 'restriction'>; editable: boolean } =
    $props()
  const title = $derived(board.title)
  /** What is being typed. A colleague's renaming does not replace it. */
  let draft = $state<string>()
  /** What Escape goes back to: the latest title that was not typed just now. */
  let before = ''
  const shown = $derived(draft ?? $title)

  function rename(name: string): void {
    if (!board.restriction.get()) board.edit((edit) => edit.setTitle(name))
  }

  /** Each letter is stored as it is typed, since a closing tab has no time to update the list of boards. */
  function type(typed: string): void {
    if (draft?.trim() !== $title) before = $title
    rename((draft = typed))
  }

  function onkeydown({ key }: KeyboardEvent): void {
    if (key === 'Escape' && draft?.trim() === $title) rename(before)
    if (key === 'Escape' || key === 'Enter') focusCanvas()
  }
</script>

<svelte:head><title>{$title ? `${$title} · Meshboard` : 'Meshboard'}</title></svelte:head>

<div>
  <!-- The heading gives the field its width. -->
  <h1 class={['truncated', { covered: editable }]} dir="auto">{shown || t('Untitled board')}</h1>
  {#if editable}
    <input
      id={FIELD_IDS.title}
      aria-label={t('Board title')}
      placeholder={t('Untitled board')}
      autocomplete="off"
      enterkeyhint="done"
      dir="auto"
      maxlength={LIMITS.titleLength}
      bind:value={() => shown, type}
      onblur={() => (draft = undefined)}
      {onkeydown}
    />
  {/if}
</div>

<style>
  div {
    position: relative;
    min-width: var(--control);
    max-width: 320px;
  }

  h1,
  input {
    padding: 0 var(--space-2);
    font-size: var(--text-field, inherit);
    font-weight: 500;
    line-height: var(--control);
    white-space: pre;
  }

  .covered {
    margin-inline-end: 2px;
    opacity: 0;
  }

  input {
    position: absolute;
    inset: 0;
    width: 100%;
    border: 0;
    border-radius: var(--radius);
    outline-offset: -2px;
    background: none;
    text-overflow: ellipsis;
  }

  input:hover:not(:focus) {
    background: var(--hover);
  }
</style>
