<!-- @component The bar's button that turns the selected shapes into another kind. -->
<script lang="ts">
  import { kindOf } from '../../core/board/kinds'
  import { stencilForms } from '../../core/board/kinds/stencil'
  import { CLOSED_TYPES } from '../../core/board/kinds/stencil-types'
  import { t } from '../../core/language/translate'
  import { changeableIn, changeKind } from '../../editor/actions/change-kind'
  import type { Editor } from '../../editor/editor'
  import IconButton from '../kit/IconButton.svelte'
  import BarPopover from '../style/BarPopover.svelte'
  import Glyph from './Glyph.svelte'

  const { editor }: { editor: Editor } = $props()
  const { revision } = $derived(editor)
  const types = $derived((void $revision, [...new Set(changeableIn(editor).map(({ type }) => type))]))
  const forms = stencilForms.fetch()
</script>

<BarPopover label={t('Change shape')}>
  {#snippet face()}
    {#await forms then}<Glyph type={types[0] ?? 'rectangle'} size={19} />{/await}
  {/snippet}
  {#snippet children(close)}
    <div>
      {#await forms then}
        {#each CLOSED_TYPES as type (type)}
          <IconButton
            label={kindOf({ type }).name()}
            pressed={types.length === 1 && types[0] === type}
            onclick={() => {
              changeKind(editor, type)
              close()
            }}
          >
            <Glyph {type} size={26} />
          </IconButton>
        {/each}
      {/await}
    </div>
  {/snippet}
</BarPopover>

<style>
  div {
    --control: 42px;
    display: grid;
    grid-template-columns: repeat(5, auto);
    gap: 2px;
  }
</style>
