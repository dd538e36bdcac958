<!-- @component Asks for a name. It never takes the keyboard by itself. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x'
  import { t } from '../../core/language/translate'
  import { MAX_NAME_LENGTH } from '../../core/sync/presence/profile'
  import Button from '../kit/Button.svelte'
  import IconButton from '../kit/IconButton.svelte'
  import { profile } from '../sharing/profile'
  import type { Naming } from './naming'

  /** `ondone` is called just before the form goes, to hand the keyboard on. */
  const { naming, ondone }: { naming: Naming; ondone: () => void } = $props()
  const { typed } = $derived(naming)
  const id = $props.id()

  function onsubmit(event: Event): void {
    event.preventDefault()
    ondone()
    naming.settle()
  }

  function decline(): void {
    ondone()
    naming.decline()
  }
</script>

<form {onsubmit}>
  <label for={id}>{t('Others see you as {name}. What is your name?', { name: $profile.name })}</label>
  <div class="row">
    <input
      {id}
      class="input"
      dir="auto"
      autocomplete="name"
      enterkeyhint="done"
      maxlength={MAX_NAME_LENGTH}
      bind:value={() => $typed, (name) => typed.set(name)}
    />
    <Button type="submit" variant="primary" disabled={!$typed.trim()}>{t('Save')}</Button>
    <IconButton label={t('Stay {name}', { name: $profile.name })} icon={X} onclick={decline} />
  </div>
</form>

<style>
  form {
    display: grid;
    gap: var(--space-1);
    width: 100%;
  }

  label {
    font-size: var(--text-small);
    font-weight: 500;
  }

  div {
    gap: var(--space-1);
  }
</style>
