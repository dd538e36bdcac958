<script lang="ts" module>
  /** It outlasts the dialog, so that closing it loses no words. */
  let text = $state(
    'flowchart TD\n  idea([Idea]) --> test{Does it work?}\n  test -->|yes| ship[Ship it]\n  test -->|no| idea\n',
  )
</script>

<script lang="ts">
  import { mermaidFile } from '../../core/files/diagrams/mermaid/source'
  import { Refusal } from '../../core/files/refusal'
  import { t } from '../../core/language/translate'
  import PicturePreview from '../files/PicturePreview.svelte'
  import type { FilePorts } from '../files/ports'
  import { takeFiles, unfetched } from '../files/tasks'
  import Button from '../kit/Button.svelte'
  import Dialog from '../kit/Dialog.svelte'
  import { theme } from '../kit/theme'

  const PAUSE_MILLISECONDS = 200

  const { ports, onclose }: { ports: FilePorts; onclose: () => void } = $props()
  let field = $state<HTMLTextAreaElement>()
  let picture = $state.raw<Blob | null>(null)
  /** What is wrong with a text. It may have been typed over since. */
  let fault = $state.raw<{ text: string; error: Error } | null>(null)
  let isAdded = false

  const line = $derived(fault?.error instanceof Refusal ? fault.error.spot?.line : undefined)
  const canAdd = $derived(text.trim() !== '' && fault?.text !== text)

  $effect(() => {
    const [typed, colours] = [text, $theme]
    const stopper = new AbortController()
    async function show(): Promise<void> {
      try {
        const { previewOfFile } = await import('./preview').catch(unfetched)
        const job = { signal: stopper.signal, report: () => undefined }
        picture = typed.trim() ? await previewOfFile(ports, mermaidFile(typed), colours, job) : null
        fault = null
      } catch (error) {
        if (!stopper.signal.aborted) fault = { text: typed, error: error as Error }
      }
    }
    const timer = setTimeout(show, PAUSE_MILLISECONDS)
    return () => {
      clearTimeout(timer)
      stopper.abort()
    }
  })

  function selectLine(number: number): void {
    const lines = text.split('\n')
    const end = lines.slice(0, number).join('\n').length
    field?.focus()
    field?.setSelectionRange(end - (lines[number - 1]?.length ?? 0), end)
  }

  function add(): void {
    if (!canAdd || isAdded) return
    isAdded = true
    void takeFiles(ports, [mermaidFile(text)], { intent: 'add', at: ports.editor.view.center() })
    onclose()
  }
</script>

<Dialog title={t('Mermaid diagram')} size="large" isHigh {onclose}>
  <div class="sides">
    <textarea
      class="input"
      aria-label={t('Mermaid diagram')}
      aria-describedby="mermaid-fault"
      aria-invalid={!!fault}
      autocapitalize="off"
      spellcheck="false"
      wrap="off"
      dir="ltr"
      data-autofocus
      bind:this={field}
      bind:value={text}
      onkeydown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && add()}></textarea>
    <div class={{ stale: fault }}><PicturePreview {picture} label={t('Preview')} /></div>
  </div>
  <div class="fault row">
    <p id="mermaid-fault" role="status">{fault?.error.message}</p>
    {#if line}<Button onclick={() => selectLine(line)}>{t('Go to the line')}</Button>{/if}
  </div>
  {#snippet actions()}
    <Button variant="primary" disabled={!canAdd} onclick={add}>{t('Add to the board')}</Button>
  {/snippet}
</Dialog>

<style>
  .sides {
    --preview-height: min(440px, 52dvh);
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: var(--space-3);
  }

  textarea {
    height: var(--preview-height);
    padding: var(--space-2);
    font-family: 'JetBrains Mono', monospace;
    font-variant-ligatures: none;
    resize: none;
  }

  .stale {
    opacity: 0.4;
  }

  .fault {
    justify-content: space-between;
  }

  p {
    margin: 0;
    color: var(--danger);
    overflow-wrap: anywhere;
  }

  @media (max-width: 640px) {
    .sides {
      --preview-height: 28dvh;
      grid-template-columns: minmax(0, 1fr);
    }
  }
</style>
