<script lang="ts">
  import { t } from '../../core/language/translate'

  const { picture, label = t('The exported picture') }: { picture: Blob | null; label?: string } = $props()
  let address = $state<string>()

  $effect(() => {
    if (!picture) return
    const made = URL.createObjectURL(picture)
    address = made
    return () => URL.revokeObjectURL(made)
  })
</script>

<div>
  {#if address}<img src={address} alt={label} />{/if}
</div>

<style>
  div {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: center;
    height: var(--preview-height, min(240px, 26dvh));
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
