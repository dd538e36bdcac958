<script lang="ts">
  import type { MeasureText } from '../../core/board/text/fonts'
  import type { ItemStore } from '../../core/storage/saved-items'
  import { paintOverview } from '../home/overview'
  import { theme } from '../kit/theme'
  import { drawnShapes } from './saved-shapes'

  const SIZE = { width: 184, height: 144 }

  const props: { id: string; shapes: string; items: ItemStore; measure: MeasureText } = $props()
  // These stay the same when the list is read again, so the picture is not painted again.
  const { id, shapes, items, measure } = $derived(props)
  let address = $state<string>()

  $effect(() => {
    const [shownTheme, load] = [$theme, items.picture.bind(items, id)]
    const painting = drawnShapes(shapes, measure)
      .then((drawn) => paintOverview(drawn, SIZE, shownTheme, load))
      // An item that cannot be read says so when it is used.
      .then((picture) => (address = URL.createObjectURL(picture)), console.warn)
    return () => void painting.then((made) => made && URL.revokeObjectURL(made))
  })
</script>

{#if address}<img
    src={address}
    alt=""
    width={SIZE.width / 2}
    height={SIZE.height / 2}
    draggable="false"
  />{/if}
