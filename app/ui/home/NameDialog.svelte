<script lang="ts">
  import { untrack } from 'svelte'
  import { LIMITS } from '../../core/board/shape'
  import { t } from '../../core/language/translate'
  import Button from '../kit/Button.svelte'
  import Dialog from '../kit/Dialog.svelte'
  import Field from '../kit/Field.svelte'

  interface Props {
    title: string
    name: string
    onname: (name: string) => void
    onclose: () => void
  }

  const { title, name, onname, onclose }: Props = $props()
  const id = $props.id()
  let value = $state(untrack(() => name))

  function submit(event: SubmitEvent): void {
    event.preventDefault()
    onname(value.trim())
    onclose()
  }
</script>

<Dialog {title} size="small" {onclose}>
  <form {id} onsubmit={submit}>
    <Field
      label={t('Name')}
      bind:value
      maxlength={LIMITS.titleLength}
      data-autofocus
      onfocus={({ currentTarget }) => currentTarget.select()}
    />
  </form>
  {#snippet actions()}
    <Button onclick={onclose}>{t('Cancel')}</Button>
    <Button type="submit" form={id} variant="primary" disabled={!value.trim()}>{t('Save')}</Button>
  {/snippet}
</Dialog>
