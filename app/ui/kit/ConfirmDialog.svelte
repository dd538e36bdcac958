<script lang="ts">
  import { t } from '../../core/language/translate'
  import Button from './Button.svelte'
  import Dialog from './Dialog.svelte'
  import type { Question } from './dialogs'

  interface Props {
    question: Question
    onagree: () => void
    onclose: () => void
  }

  const { question, onagree, onclose }: Props = $props()

  function agree(): void {
    onagree()
    onclose()
  }
</script>

<Dialog title={question.title} description={question.message} size="small" {onclose}>
  {#snippet actions()}
    <Button data-autofocus onclick={onclose}>{t('Cancel')}</Button>
    <Button variant={question.danger ? 'danger' : 'primary'} onclick={agree}>{question.action}</Button>
  {/snippet}
</Dialog>
