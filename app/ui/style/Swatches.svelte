<script lang="ts">
  import { COLOR_NAMES, colorPaintedAs, paintOf, type Color, type ColorRole } from '../../core/board/palette'
  import { t } from '../../core/language/translate'
  import { theme } from '../kit/theme'
  import { tooltip } from '../kit/tooltip'
  import { colorName } from './color-name'

  interface Props {
    role: ColorRole
    value: Color | undefined
    allowsNone: boolean
    onchoose: (color: Color) => void
    /** The picker is being dragged. */
    onslide: (color: Color, event: Event) => void
  }

  const { role, value, allowsNone, onchoose, onslide }: Props = $props()
  const id = $props.id()
  const colors = $derived(allowsNone ? [...COLOR_NAMES, 'none'] : COLOR_NAMES)
  const paint = $derived(value && paintOf(value, role, $theme))
  const isCustom = $derived(value?.startsWith('#'))

  function pick(event: Event & { currentTarget: HTMLInputElement }): void {
    onslide(colorPaintedAs(event.currentTarget.value, role, $theme), event)
  }
</script>

<div>
  {#each colors as color (color)}
    <input
      type="radio"
      name={id}
      class={{ none: color === 'none' }}
      aria-label={colorName(color, role, $theme)}
      checked={color === value}
      style:--paint={paintOf(color, role, $theme)}
      onchange={() => onchoose(color)}
      {@attach tooltip(colorName(color, role, $theme))}
    />
  {/each}
  <label class={{ chosen: isCustom }} style:--paint={isCustom ? paint : undefined}>
    <input
      type="color"
      aria-label={t('Other colour')}
      value={paint?.slice(0, 7) ?? '#808080'}
      oninput={pick}
      onchange={pick}
      {@attach tooltip(t('Other colour'))}
    />
  </label>
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(7, 1fr);
    justify-items: center;
    width: calc(7 * var(--control));
  }

  [type='radio'],
  label {
    position: relative;
    width: calc(var(--control) - 2px);
    height: calc(var(--control) - 2px);
    margin: 0;
    padding: 2px;
    border: 2px solid transparent;
    border-radius: 50%;
    outline-offset: 0;
    appearance: none;
    cursor: pointer;
    forced-color-adjust: none;
  }

  [type='radio']::before,
  label::before {
    display: block;
    height: 100%;
    border-radius: 50%;
    background: var(--paint, conic-gradient(#f55, #fc3, #4c6, #3cd, #66f, #e5c, #f55));
    box-shadow: inset 0 0 0 1px light-dark(#00000024, #ffffff33);
    content: '';
  }

  /* The picker and the colours keep their places, whether or not there is a “none”. */
  label {
    grid-area: 2 / 7;
  }

  .none {
    --paint: linear-gradient(135deg, transparent 46%, var(--danger) 47% 53%, transparent 54%);
  }

  [type='radio']:hover,
  label:hover {
    border-color: var(--border);
  }

  [type='radio']:checked,
  label.chosen {
    border-color: var(--accent);
  }

  label:has(:focus-visible) {
    outline: 2px solid var(--accent);
  }

  [type='color'] {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    opacity: 0;
    cursor: pointer;
  }
</style>
