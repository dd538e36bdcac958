<!-- @component The frame of a list about the board, which stays usable beside it. Open its owner with `openPanel`. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x'
  import type { Snippet } from 'svelte'
  import { t } from '../../core/language/translate'
  import IconButton from '../kit/IconButton.svelte'
  import { focusCanvas } from './focus'

  interface Props {
    title: string
    onclose: () => void
    /** Stays above what scrolls, and replaces the visible title. */
    heading?: Snippet
    children: Snippet
    /** Buttons along the bottom, the main one last. */
    actions?: Snippet
  }

  const { title, onclose, heading, children, actions }: Props = $props()

  function close(): void {
    onclose()
    focusCanvas()
  }

  /** A list can change by itself, which must not interrupt someone who is typing on the board. */
  function takeFocus(panel: HTMLElement): void {
    if (!document.activeElement?.matches('textarea')) panel.focus()
  }

  /** Plain keys belong to the list. Shortcuts such as undo still reach the board. */
  function onkeydown(event: KeyboardEvent): void {
    if (!event.ctrlKey && !event.metaKey) event.stopPropagation()
    if (event.key === 'Escape') close()
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions -->
<aside class="popup" aria-label={title} tabindex="-1" data-side-panel {onkeydown} {@attach takeFocus}>
  <div class="heading row">
    <h2 class={['truncated', { 'visually-hidden': heading }]}>{title}</h2>
    {#if heading}<div class="row own">{@render heading()}</div>{/if}
    <IconButton label={t('Close')} icon={X} onclick={close} />
  </div>
  <div class="content stack">{@render children()}</div>
  {#if actions}<div class="actions row">{@render actions()}</div>{/if}
</aside>

<style>
  aside {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    box-shadow: var(--shadow);
    overflow-wrap: anywhere;
    pointer-events: auto;
  }

  .heading {
    padding: var(--space-2) var(--space-2) var(--space-1) var(--space-3);
  }

  h2,
  .own {
    flex: 1;
    min-width: 0;
  }

  h2 {
    font-size: var(--text-large);
    font-weight: 600;
  }

  .content {
    position: relative;
    flex: 1;
    gap: var(--space-2);
    min-height: 0;
    padding: var(--space-1) var(--space-3) var(--space-2);
    overflow: auto;
    overscroll-behavior: contain;
  }

  .content > :global(*) {
    flex: none;
  }

  .actions {
    flex-wrap: wrap;
    padding: var(--space-2) var(--space-3);
    border-top: 1px solid var(--border);
  }

  .actions > :global(*) {
    flex: auto;
  }
</style>
