<script lang="ts">
  import type { Glyph } from './choices'

  const { glyph }: { glyph: Glyph } = $props()
</script>

{#if 'text' in glyph}
  <span aria-hidden="true" style:font-family={glyph.font}>{glyph.text}</span>
{:else}
  <svg viewBox="0 0 20 20" width="20" height="20" aria-hidden="true">
    <path d={glyph.path} stroke-width={glyph.width ?? 1.5} fill={glyph.filled ? 'currentColor' : 'none'} />
  </svg>
{/if}

<style>
  span {
    font-size: 0.8125rem;
    font-weight: 400;
  }

  path {
    stroke: currentColor;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
