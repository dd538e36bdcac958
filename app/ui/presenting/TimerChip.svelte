<!-- @component The timer, for those who have no bar. -->
<script lang="ts">
  import type { Editor } from '../../editor/editor'
  import { facilitationOf } from '../../workshop/facilitation'
  import type { Timer } from '../../workshop/presenting/timer'
  import { chromeMode } from '../chrome/panels'
  import { isCompact } from '../kit/media'
  import { isBarShown } from './bar'
  import Countdown from './Countdown.svelte'

  type Props = { editor: Pick<Editor, 'editable' | 'board'>; timer: Timer; chime: () => unknown }
  const { editor, timer, chime }: Props = $props()
  const { editable } = $derived(editor)
  const { setting } = $derived(timer)
  const { mayLead } = $derived(facilitationOf(editor.board))
  /** On a guest's phone they would only be pressed by mistake. */
  const hasButtons = $derived(
    !!$setting && $editable && $mayLead && $chromeMode !== 'kiosk' && (!$isCompact || timer.isSetHere),
  )
</script>

{#if !$isBarShown}<Countdown {timer} {chime} buttons={hasButtons ? 'beside' : 'none'} />{/if}
