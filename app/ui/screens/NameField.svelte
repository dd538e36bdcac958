<script lang="ts">
  import { t } from '../../core/language/translate'
  import { MAX_NAME_LENGTH } from '../../core/sync/presence/profile'
  import Field from '../kit/Field.svelte'

  let { value = $bindable() }: { value: string } = $props()
</script>

<Field label={t('Name of the screen')} required pattern=".*\S.*" maxlength={MAX_NAME_LENGTH} bind:value />
