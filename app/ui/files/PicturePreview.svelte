<script lang="ts">
  import { t } from '../../core/language/translate'

  const { picture }: { picture: Blob | null } = $props()
  let address = $state<string>()

  $effect(() => {
    if (!picture) return
    const made = URL.createObjectURL(picture)
    address = made
    return () => URL.revokeObjectURL(made)
  })
</script>

<div>
  {#if address}<img src={address} alt={t('The exported picture')} />{/if}
</div>

<style>
  div {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: center;
    height: min(240px, 26dvh);
    padding: var(--space-2);
    border-radius: var(--radius);
    background: var(--sunken);
  }

  img {
    max-width: 100%;
    max-height: 100%;
    background: repeating-conic-gradient(#8883 0 25%, transparent 0 50%) 0 0 / 16px 16px;
    box-shadow: var(--shadow);
    user-select: auto;
    -webkit-touch-callout: default;
  }
</style>
