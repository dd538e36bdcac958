<!-- @component A modal dialog. It brings bits-ui with it, so open its owner with `openDialog`. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x'
  import { Dialog } from 'bits-ui'
  import type { Snippet } from 'svelte'
  import { t } from '../../core/language/translate'
  import IconButton from './IconButton.svelte'
  import Modal from './Modal.svelte'

  interface Props {
    title: string
    description?: string
    size?: 'small' | 'medium' | 'large' | 'full'
    /** Leaves out the heading and padding, for content that brings its own. */
    bare?: boolean
    /** Keeps to the top, clear of a phone's keyboard, and stays put as it grows. */
    isHigh?: boolean
    onclose: () => void
    children?: Snippet
    /** Buttons along the bottom, the main one last. */
    actions?: Snippet
  }

  const { title, description, size = 'medium', bare, isHigh, onclose, children, actions }: Props = $props()
</script>

<Modal {onclose}>
  {#snippet sheet(props)}
    <div {...props} class={['popup sheet', size, { bare, high: bare || isHigh }]}>
      <div class={['heading', { 'visually-hidden': bare }]}>
        <div>
          <Dialog.Title class="dialog-title">{title}</Dialog.Title>
          {#if description}<Dialog.Description class="muted">{description}</Dialog.Description>{/if}
        </div>
        {#if !bare}<IconButton label={t('Close')} icon={X} onclick={onclose} />{/if}
      </div>
      {#if children}<div class="content stack">{@render children()}</div>{/if}
      {#if actions}<div class="actions row">{@render actions()}</div>{/if}
    </div>
  {/snippet}
</Modal>

<style>
  .sheet {
    --inset: var(--space-5);
    position: fixed;
    inset: 0;
    display: flex;
    flex-direction: column;
    width: min(var(--width), 100vw - 2 * var(--space-2));
    height: fit-content;
    max-height: calc(100dvh - 2 * var(--space-4));
    margin: auto;
    padding-bottom: var(--space-4);
    border-radius: 16px;
    overflow-wrap: anywhere;
  }

  .small {
    --width: 420px;
  }

  .medium {
    --width: 540px;
  }

  .large {
    --width: 920px;
  }

  .full {
    --width: 1280px;
    height: 100dvh;
  }

  .heading {
    display: flex;
    justify-content: space-between;
    gap: var(--space-2);
    padding: var(--space-4) var(--space-4) var(--space-2) var(--inset);
  }

  .heading :global(.dialog-title) {
    padding-block: 6px;
    font-size: var(--text-large);
    font-weight: 600;
  }

  .content {
    flex: auto;
    min-height: 0;
    padding: var(--space-2) var(--inset);
    overflow: auto;
  }

  .actions {
    flex-wrap: wrap;
    justify-content: end;
    padding: var(--space-3) var(--inset) var(--space-1);
  }

  .high {
    --top: min(14dvh, 120px);
    max-height: calc(100dvh - var(--top) - var(--space-4));
    margin-top: var(--top);
  }

  .bare {
    padding: 0;
  }

  .bare .content {
    gap: 0;
    padding: 0;
  }

  @media (max-width: 719px) {
    .sheet {
      --inset: var(--space-4);
    }

    .high {
      --top: var(--space-2);
    }
  }
</style>
