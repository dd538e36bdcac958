<!-- @component A field for a few lines, which Enter sends. -->
<script lang="ts">
  import SendHorizontal from '@lucide/svelte/icons/send-horizontal'
  import { t } from '../../core/language/translate'
  import type { Activities } from '../../workshop/activities'
  import Button from '../kit/Button.svelte'

  interface Props {
    label: string
    drafts: Activities['drafts']
    /** What is typed is kept among the drafts under this name, so that it outlasts the popup and a reload. */
    name: string
    maxlength: number
    disabled?: boolean
    onsend: (text: string) => void
  }

  const { label, drafts, name, maxlength, disabled, onsend }: Props = $props()
  const text = $derived($drafts[name] ?? '')
  let field: HTMLTextAreaElement

  function write(typed: string): void {
    drafts.setKey(name, typed || undefined)
  }

  function send(): void {
    if (text.trim() && !disabled) {
      onsend(text.trim())
      write('')
    }
    field.focus()
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey) return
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
