<script lang="ts">
  import { encode } from 'uqr'

  const { text, label }: { text: string; label: string } = $props()
  const { size, data } = $derived(encode(text, { ecc: 'M', border: 3 }))
  const squares = $derived(
    data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : ''))).join(''),
  )
</script>

<svg role="img" aria-label={label} viewBox="0 0 {size} {size}" shape-rendering="crispEdges">
  <!-- Dark on light in both themes, since not every camera reads the reverse. -->
  <rect width={size} height={size} fill="#fff" />
  <path d={squares} fill="#000" />
</svg>

<style>
  svg {
    display: block;
    width: 100%;
    border-radius: var(--radius);
    box-shadow: 0 0 0 1px var(--border);
  }
</style>
