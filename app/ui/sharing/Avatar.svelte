<!-- @component A person's initials in their colour. Their name has to be given beside it. -->
<script lang="ts">
  import { paintOf } from '../../core/board/palette'
  import type { Profile } from '../../core/sync/presence/profile'
  import { theme } from '../kit/theme'

  const { profile }: { profile?: Profile } = $props()
  const color = $derived(profile?.color ?? 'grey')
  const words = $derived(profile?.name.match(/[\p{L}\p{N}]\S*/gu) ?? ['?'])
  const initials = $derived(words.slice(0, 2).map(([first]) => first))
</script>

<span
  aria-hidden="true"
  style:border-color={paintOf(color, 'ink', $theme)}
  style:background={paintOf(color, 'fill', $theme)}
>
  {initials.join('')}
</span>

<style>
  span {
    display: grid;
    flex: none;
    place-items: center;
    width: var(--avatar, 32px);
    height: var(--avatar, 32px);
    overflow: hidden;
    border: 2px solid;
    border-radius: 50%;
    font-size: calc(var(--avatar, 32px) * 0.38);
    font-weight: 600;
    line-height: 1;
    text-transform: uppercase;
    white-space: nowrap;
  }
</style>
