<!-- @component Who wrote something, and when. -->
<script lang="ts">
  import { t } from '../../core/language/translate'
  import When from '../changes/When.svelte'
  import Avatar from '../sharing/Avatar.svelte'

  interface Props {
    name: string
    at?: number
    /** The time is a stamp's. */
    isRough?: boolean
    isEdited?: boolean
  }

  const { name, at, isRough, isEdited }: Props = $props()
</script>

<span class="row">
  <Avatar profile={{ name, color: 'grey' }} />
  <strong class="truncated"><bdi>{name || t('Someone')}</bdi></strong>
  <small class="muted">
    {#if at !== undefined}<When {at} isExact={!isRough} />{/if}{#if isEdited}{at === undefined
        ? ''
        : ' · '}{t('edited')}{/if}
  </small>
</span>

<style>
  span {
    --avatar: 24px;
    flex: 1;
    min-width: 0;
  }

  strong {
    font-weight: 600;
  }

  small {
    flex: none;
    font-size: var(--text-small);
  }
</style>
