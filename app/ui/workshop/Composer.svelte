<!-- @component A field for a few lines, which Enter sends. -->
<script lang="ts" module>
  const unsent: Record<string, string> = {}
</script>

<script lang="ts">
  import SendHorizontal from '@lucide/svelte/icons/send-horizontal'
  import { t } from '../../core/language/translate'
  import Button from '../kit/Button.svelte'

  interface Props {
    label: string
    /** What is typed under this name outlasts a popup that is closed by mistake. */
    name: string
    maxlength: number
    disabled?: boolean
    onsend: (text: string) => void
  }

  const { label, name, maxlength, disabled, onsend }: Props = $props()
  let text = $derived(unsent[name] ?? '')
  let field: HTMLTextAreaElement

  function write(typed: string): void {
    unsent[name] = text = typed
  }

  function send(): void {
    if (text.trim() && !disabled) {
      onsend(text.trim())
      write('')
    }
    field.focus()
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return
    event.preventDefault()
    send()
  }
</script>

<div class="row">
  <textarea
    bind:this={field}
    class="input"
    aria-label={label}
    placeholder={label}
    dir="auto"
    rows="3"
    enterkeyhint="send"
    data-autofocus
    {maxlength}
    bind:value={() => text, write}
    {onkeydown}></textarea>
  <Button variant="primary" icon={SendHorizontal} aria-label={t('Send')} {disabled} onclick={send} />
</div>

<style>
  div {
    align-items: end;
  }

  textarea {
    padding-block: var(--space-2);
    resize: none;
  }
</style>
