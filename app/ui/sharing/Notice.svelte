<script lang="ts">
  import X from '@lucide/svelte/icons/x'
  import type { Snippet } from 'svelte'
  import { t } from '../../core/language/translate'
  import type { Icon } from '../kit/icon'
  import IconButton from '../kit/IconButton.svelte'

  interface Props {
    icon: Icon
    title: string
    detail?: string
    ondismiss: () => void
    /** What can be done about it. */
    children?: Snippet
  }

  const { icon: Picture, title, detail, ondismiss, children }: Props = $props()
</script>

<div class={['island notice', { detailed: detail }]}>
  <span class="picture"><Picture /></span>
  <div class="body">
    <div>
      <strong>{title}</strong>
      {#if detail}<p class="muted">{detail}</p>{/if}
    </div>
    {#if children}<div class="row actions">{@render children()}</div>{/if}
  </div>
  <IconButton label={t('Dismiss')} icon={X} onclick={ondismiss} />
</div>

<style>
  .notice {
    align-items: start;
    gap: var(--space-2);
    max-width: min(640px, 100vw - 2 * var(--space-2));
    padding-left: var(--space-3);
    overflow-wrap: anywhere;
    animation: appear var(--quick) ease-out;
  }

  .picture {
    display: grid;
    place-items: center;
    height: var(--control);
    color: var(--muted);
  }

  .body {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0 var(--space-3);
    min-width: 0;
  }

  strong {
    display: block;
    padding-block: calc((var(--control) - 1lh) / 2);
    font-weight: 600;
  }

  p {
    margin-top: calc(-1 * var(--space-1));
  }

  .actions {
    flex: auto;
  }

  .detailed .body {
    gap: var(--space-2);
    padding-bottom: var(--space-2);
  }

  .detailed .actions {
    flex-basis: 100%;
  }
</style>
