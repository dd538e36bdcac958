<!-- @component Tells a passer-by when the screen is not live. There is nothing to press. -->
<script lang="ts">
  import CloudOff from '@lucide/svelte/icons/cloud-off'
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert'
  import { t } from '../../core/language/translate'
  import type { StoredBoard } from '../../core/storage/stored-board'
  import Chip from '../kit/Chip.svelte'
  import type { Sharing } from '../../core/sharing/sharing'
  import { situationOf, type Situation } from '../sharing/situation'

  const { sharing, stored }: { sharing: Sharing; stored: Pick<StoredBoard, 'saveState'> } = $props()
  const { status, access, isOut } = $derived(sharing)
  const { saveState } = $derived(stored)

  const WORDS: Partial<Record<Situation, string>> = {
    out: t('You no longer have access to this board'),
    version: t('The server runs another version of Meshboard'),
    locked: t('This server asks for an access code. Open it once without “?kiosk”, and enter the code.'),
    offline: t('Cannot reach the server'),
    fetching: t('Getting the board…'),
    partial: t('Part of this board may be missing'),
    nobody: t('Nobody who has this board is online'),
  }

  let before: Situation | null = null
  const situation = $derived.by(() => (before = situationOf($status, $access.role, $isOut, before)))
  const text = $derived(situation && WORDS[situation])
</script>

{#if text}<Chip icon={CloudOff} {text} />{/if}
{#if $saveState.name === 'failed'}<Chip icon={TriangleAlert} text={t('Not saved')} />{/if}
