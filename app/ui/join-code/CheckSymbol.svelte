<!-- @component The pictures that a host and a guest compare. Screen readers name them in their own language. -->
<script lang="ts">
  import { t } from '../../core/language/translate'

  const { symbol }: { symbol: readonly string[] } = $props()
</script>

<span role="img" aria-label={t('Check symbol: {pictures}', { pictures: symbol.join(' ') })}>
  {symbol.join('')}
</span>

<style>
  span {
    flex: none;
    font-size: var(--symbol, 1.75rem);
    letter-spacing: 0.12em;
    line-height: 1.2;
    white-space: nowrap;
  }
</style>
