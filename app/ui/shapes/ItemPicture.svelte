<script lang="ts">
  import type { NamedInput } from '../../core/board/shape'
  import type { MeasureText } from '../../core/board/text/fonts'
  import type { Size } from '../../render/camera'
  import { paintOverview } from '../home/overview'
  import { theme } from '../kit/theme'
  import { drawnShapes } from './saved-shapes'

  interface Props {
    shapes: readonly NamedInput[]
    measure: MeasureText
    load?: ((hash: string) => Promise<Blob | undefined>) | undefined
    /** In pixels, of which two go to one on the page. */
    size?: Size
  }

  const props: Props = $props()
  // These stay the same when the list is read again, so the picture is not painted again.
  const {
    shapes,
    measure,
    load = async () => undefined,
    size = { width: 184, height: 144 },
  } = $derived(props)
  let address = $state<string>()

  $effect(() => {
    const look = [size, $theme, load] as const
    const painting = drawnShapes(shapes, measure)
      .then((drawn) => paintOverview(drawn, ...look))
      .then((picture) => (address = URL.createObjectURL(picture)), console.warn)
    return () => void painting.then((made) => made && URL.revokeObjectURL(made))
  })
</script>

{#if address}<img
    src={address}
    alt=""
    width={size.width / 2}
    height={size.height / 2}
    draggable="false"
  />{/if}
