<script lang="ts">
  import { STYLE_KEYS } from '../../core/board/style'
  import type { Editor } from '../../editor/editor'
  import { t } from '../../core/language/translate'
  import BarSheet from './BarSheet.svelte'
  import StyleChoices from './StyleChoices.svelte'

  const { editor, ...sheet }: { editor: Editor; anchor: HTMLElement; onclose: () => void } = $props()
</script>

<BarSheet label={t('More styles')} {...sheet}><StyleChoices {editor} only={STYLE_KEYS} /></BarSheet>
