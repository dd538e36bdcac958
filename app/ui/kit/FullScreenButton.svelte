<script lang="ts">
  import Maximize from '@lucide/svelte/icons/maximize'
  import { t } from '../../core/language/translate'
  import IconButton from './IconButton.svelte'
  import { showError } from './toasts'

  function toggle(): void {
    const change = document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen()
    change.catch(showError)
  }
</script>

{#if document.fullscreenEnabled}<IconButton label={t('Full screen')} icon={Maximize} onclick={toggle} />{/if}
