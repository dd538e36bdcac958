<!-- @component Welcomes a passer-by, and once they have drawn something offers it to take away. -->
<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil'
  import QrCode from '@lucide/svelte/icons/qr-code'
  import type { ReadableAtom, WritableAtom } from 'nanostores'
  import { t } from '../../core/language/translate'
  import type { Editor } from '../../editor/editor'
  import type { Visit } from '../../kiosk/visit'
  import Button from '../kit/Button.svelte'
  import TakeAwaySheet from './TakeAwaySheet.svelte'

  interface Props {
    editor: Editor
    visit: Visit
    isWelcoming: WritableAtom<boolean>
    /** Counts the resets, each of which closes the code. */
    resets: ReadableAtom<number>
    reset(): void
  }

  const { editor, visit, isWelcoming, resets, reset }: Props = $props()
  const { revision, editable } = $derived(editor)
  const { isPressed } = $derived(editor.pointers)
  const { drawing } = $derived(visit)
  const isEmpty = $derived.by(() => {
    void $revision
    return editor.board.size === 0
  })
  let openedIn = $state<number>()

  $effect(() => void ($isPressed && isWelcoming.set(false)))
</script>

{#if $drawing.length > 0}
  <div class="island take">
    <Button variant="primary" icon={QrCode} onclick={() => (openedIn = $resets)}>
      {t('Take it with you')}
    </Button>
  </div>
{:else if $isWelcoming && $editable}
  <!-- It lets the first touch through. Over the team's content it keeps to the edge. -->
  <div class={['welcome', isEmpty ? 'large' : 'popup']}>
    <span class="badge"><Pencil /></span>
    <div>
      <h1>{t('Come and draw')}</h1>
      <p class="muted">{t('Touch the screen to begin. You can take your drawing home on your phone.')}</p>
    </div>
  </div>
{/if}

{#if openedIn === $resets}
  <TakeAwaySheet {editor} {visit} onclose={() => (openedIn = undefined)} ondone={reset} />
{/if}

<style>
  :global(:root[data-kiosk]) .take {
    --control: clamp(48px, 6.5vmin, 76px);
    --space-3: 1.1em;
    font-size: clamp(1.0625rem, 2.4vmin, 1.75rem);
  }

  .welcome {
    --icon: 1.5em;
    display: flex;
    align-items: center;
    gap: 0.9em;
    padding: 0.7em 1.3em 0.7em 0.9em;
    font-size: clamp(0.875rem, 2.1vmin, 1.5rem);
    pointer-events: none;
    word-break: auto-phrase;
  }

  .large {
    position: fixed;
    inset: 0 0 16vh;
    flex-direction: column;
    justify-content: center;
    font-size: clamp(1.125rem, 3vmin, 2.25rem);
    text-align: center;
  }

  .badge {
    display: grid;
    flex: none;
    place-items: center;
    width: 3em;
    height: 3em;
    border-radius: 50%;
    background: var(--accent-soft);
    color: var(--accent);
  }

  h1 {
    font-size: 1.4em;
    font-weight: 700;
    line-height: 1.25;
  }

  .large .badge {
    font-size: 1.4em;
  }

  .large h1 {
    margin-bottom: 0.25em;
    font-size: 2.2em;
  }

  .large p {
    max-width: 26em;
    text-wrap: balance;
  }
</style>
