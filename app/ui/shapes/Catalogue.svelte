<!-- @component The shapes and icons that come with Meshboard, or those of them that match a search. -->
<script lang="ts">
  import { kindOf } from '../../core/board/kinds'
  import { stencilForms } from '../../core/board/kinds/stencil'
  import { CLOSED_TYPES } from '../../core/board/kinds/stencil-types'
  import { findIcons, spokenName, type IconIndex, type IconSetName } from '../../core/icons/catalogue'
  import { t } from '../../core/language/translate'
  import type { Editor } from '../../editor/editor'
  import Button from '../kit/Button.svelte'
  import { showError } from '../kit/toasts'
  import Glyph from './Glyph.svelte'
  import { loadArt, loadIndex } from './icon-files'
  import { placeShape } from './placing'
  import Tiles from './Tiles.svelte'

  const { editor, query }: { editor: Editor; query: string } = $props()
  const titles: Record<IconSetName, string> = { symbols: t('Icons'), logos: t('Logos'), emoji: t('Emoji') }
  const nameOf = (type: string): string => kindOf({ type }).name()
  let hasForms = $state(!!stencilForms())
  let index = $state.raw<IconIndex>()
  let failure = $state('')
  let attempt = $state(0)

  void stencilForms.fetch().then(() => (hasForms = true))
  const fail = ({ message }: Error): void => void (failure = message)

  $effect(() => {
    void attempt
    failure = ''
    loadIndex().then((loaded) => (index = loaded), fail)
  })

  const types = $derived(
    CLOSED_TYPES.filter((type) => hasForms && `${nameOf(type).toLowerCase()} ${type}`.includes(query)),
  )
  const sets = $derived(
    (Object.keys(titles) as IconSetName[])
      .map((set) => ({ set, found: findIcons(index?.[set] ?? [], query) }))
      .filter(({ found }) => found.length > 0),
  )
</script>

{#if failure}
  <p class="muted" role="alert">{failure}</p>
  <Button onclick={() => attempt++}>{t('Try again')}</Button>
{/if}
{#if types.length > 0}
  <Tiles
    title={t('Shapes')}
    items={types}
    columns={6}
    rows={4}
    keyOf={String}
    {nameOf}
    onplace={(type, at) => placeShape(editor, type, at)}
  >
    {#snippet picture(type)}<Glyph {type} size={32} />{/snippet}
  </Tiles>
{/if}
{#key `${query} ${attempt}`}
  {#each sets as { set, found } (set)}
    <Tiles
      title={titles[set]}
      items={found}
      columns={6}
      rows={query ? 3 : 2}
      keyOf={([name]) => name}
      nameOf={([name]) => spokenName(name)}
      onplace={(entry, at) =>
        loadArt(set, entry)
          .then((art) => placeShape(editor, 'icon', at, art))
          .catch(showError)}
    >
      {#snippet picture(entry)}
        {#await loadArt(set, entry).catch(fail) then icon}
          {#if icon}<Glyph type="icon" {icon} size={icon.width > 2 * icon.height ? 44 : 30} />{/if}
        {/await}
      {/snippet}
    </Tiles>
  {/each}
{/key}
{#if index && types.length + sets.length === 0}
  <p class="muted" role="status">{t('Nothing was found. Icons have English names.')}</p>
{/if}
