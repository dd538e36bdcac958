<script lang="ts">
  import { paintOf } from '../../core/board/palette'
  import { t } from '../../core/language/translate'
  import { MAX_NAME_LENGTH } from '../../core/sync/presence/profile'
  import Field from '../kit/Field.svelte'
  import Segmented from '../kit/Segmented.svelte'
  import { theme } from '../kit/theme'
  import { personalColors, profile, rename } from './profile'

  let typed = $state(profile.get().name)
</script>

<div>
  <Field
    label={t('Your name')}
    maxlength={MAX_NAME_LENGTH}
    bind:value={typed}
    oninput={(event) => rename(event.currentTarget.value)}
    onblur={() => (typed = $profile.name)}
  />
</div>
<Segmented
  label={t('Your colour')}
  options={personalColors()}
  value={$profile.color}
  onchange={(color) => profile.set({ ...$profile, color })}
>
  {#snippet picture({ value })}<span style:background={paintOf(value, 'ink', $theme)}></span>{/snippet}
</Segmented>

<style>
  span {
    width: var(--icon);
    height: var(--icon);
    border-radius: 50%;
    forced-color-adjust: none;
  }
</style>
