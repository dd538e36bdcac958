<script lang="ts">
  import { untrack } from 'svelte'
  import { linkFromTyping } from '../../core/board/link'
  import { t } from '../../core/language/translate'
  import Button from '../kit/Button.svelte'
  import Dialog from '../kit/Dialog.svelte'
  import Field from '../kit/Field.svelte'

  const {
    before,
    onsave,
    onclose,
  }: { before: string; onsave: (link: string | null) => unknown; onclose: () => void } = $props()
  const formId = $props.id()
  let typed = $state(untrack(() => before))
  let error = $state<string>()

  function save(link: string | null): void {
    onsave(link)
    onclose()
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault()
    if (!typed.trim()) return save(null)
    const link = linkFromTyping(typed)
    if (link) save(link)
    else error = t('That is not a web or email address. A link can start with https, http or mailto.')
  }
</script>

<Dialog title={t('Link')} size="small" {onclose}>
  <form id={formId} onsubmit={submit}>
    <Field
      label={t('Web or email address')}
      inputmode="url"
      autocapitalize="off"
      spellcheck={false}
      data-autofocus
      bind:value={typed}
      oninput={() => (error = undefined)}
      {error}
    />
  </form>
  {#snippet actions()}
    {#if before}<Button onclick={() => save(null)}>{t('Remove link')}</Button>{/if}
    <Button variant="primary" type="submit" form={formId}>{t('Save')}</Button>
  {/snippet}
</Dialog>
