<!-- @component A link to give out, with a button that copies it. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check'
  import Copy from '@lucide/svelte/icons/copy'
  import { t } from '../../core/language/translate'
  import Button from '../kit/Button.svelte'
  import { copyText } from '../kit/copy-text'
  import Field from '../kit/Field.svelte'
  import { toast } from '../kit/toasts'
  import { isLocalOnly } from './share-address'

  /** `link` is empty until the server has named its address. */
  const { link }: { link: string } = $props()
  let copied = $state<string>()

  function copy(): void {
    if (copyText(link)) copied = link
    else toast(t('The browser refused to copy. Select the link and copy it by hand.'), { tone: 'error' })
  }
</script>

<div>
  <Field label={t('Link')} hideLabel readonly value={link} onfocus={(event) => event.currentTarget.select()}>
    <Button variant="primary" icon={copied === link ? Check : Copy} disabled={!link} onclick={copy}>
      <span aria-live="polite">{copied === link ? t('Copied') : t('Copy link')}</span>
    </Button>
  </Field>
</div>
{#if link && isLocalOnly(link)}
  <p>{t('This link works on this computer only, because no network address is known for the server.')}</p>
{/if}

<style>
  p {
    padding: var(--space-2) var(--space-3);
    border-radius: var(--radius);
    background: var(--warning-soft);
  }
</style>
