import { t } from '../../language/translate'
import { filled, type Figure, type Look } from '../drawing/figure'
import { traceCorners } from '../geometry/path'
import { alphaOf, blended, CANVAS_COLOR, contrastOf, inkOn, paintOf, thinned } from '../palette'
import { resizedAbout } from '../placement'
import type { IconArt, Shape } from '../shape'
import { breakText, placeText, widestWord } from '../text/text-block'
import { boxOutline } from './closed-shape'
import { ICON_SLACK, ICON_UNITS, readLayers, traceSteps, type IconLayer } from './icon-layers'
import type { ShapeKind } from './kind'
import { rectangle } from './rectangle'

/** A label wraps at this many ems, or at the icon's width if that is more. */
const LABEL_EMS = 9
const LABEL_GAP_EMS = 0.3
/** How much of its tile an icon with a fill takes. */
const SHARE_OF_TILE = 0.7

const known = new WeakMap<IconArt, readonly IconLayer[]>()

function layersOf(icon: IconArt): readonly IconLayer[] {
  const layers = known.get(icon) ?? readLayers(icon.layers, icon)
  known.set(icon, layers)
  return layers
}

/** The height of the picture follows from its width. The label is below it. */
export const pictureHeightOf = ({ icon, width }: Shape): number =>
  icon ? (width * icon.height) / icon.width : width

/** Black leaves an icon its own colours. Any other colour gives it shades of that one, as dark as its own were. */
function painterFor(
  shape: Shape,
  layers: readonly IconLayer[],
  look: Look,
): (paint: string) => string | null {
  const ink = inkOn(shape.stroke, look) ?? inkOn('black', look) ?? '#000000'
  const isTinted = shape.stroke !== 'black' && shape.stroke !== 'none'
  const depthOf = (hex: string): number => Math.log(contrastOf(hex, '#ffffff'))
  const own = isTinted
    ? layers.flatMap(({ fill, stroke }) => [fill, stroke]).filter((paint) => paint[0] === '#')
    : []
  const deepest = Math.max(0.01, ...own.map(depthOf))
  return (paint) => {
    if (paint[0] !== '#') return paint === 'ink' ? ink : null
    if (!isTinted) return paint
    return thinned(blended(ink, CANVAS_COLOR[look.theme], depthOf(paint) / deepest), alphaOf(paint))
  }
}

function figures(shape: Shape, look: Look): Figure[] {
  const { icon, width } = shape
  if (!icon) return []
  const [height, layers, tile] = [
    pictureHeightOf(shape),
    layersOf(icon),
    paintOf(shape.fill, 'fill', look.theme),
  ]
  const share = tile ? SHARE_OF_TILE : 1
  const scale = (width / icon.width) * share
  // A mirrored picture stays above its label.
  const drop = shape.flipY ? shape.height - height : 0
  const [left, top] = [(width * (1 - share)) / 2, (height * (1 - share)) / 2 + drop]
  const paint = painterFor(shape, layers, tile ? { ...look, ground: tile } : look)
  const picture = layers.map(({ fill, stroke, width: thickness, steps }): Figure => ({
    ...filled((path) => traceSteps(steps, path, scale, left, top), paint(fill)),
    stroke: paint(stroke),
    strokeWidth: thickness * scale,
  }))
  if (!tile) return picture
  const corners = [[0, 0], [width, 0], [width, height], [0, height]].map(([x = 0, y = 0]) => ({ x, y: y + drop })) // prettier-ignore
  return [filled((path) => traceCorners(path, corners, Math.min(width, height) / 5, true), tile), ...picture]
}

export const ICON_FORM: ShapeKind = {
  ...rectangle,
  name: () => t('Icon'),
  firstStyle: { fontSize: 16 },
  firstSize: { width: 64, height: 64 },
  outline: boxOutline,
  figures,
  reach: (shape) => (Math.max(shape.width, pictureHeightOf(shape)) * 1.5 * ICON_SLACK) / ICON_UNITS,
  layOut(shape, measure) {
    const { fontSize, text } = shape
    const whole = Math.min(widestWord(shape, measure) + 1, 3 * LABEL_EMS * fontSize)
    const width = Math.max(shape.width, LABEL_EMS * fontSize, whole)
    const paragraphs = breakText(text, shape, width, measure)
    const area = {
      x: (shape.width - width) / 2,
      y: pictureHeightOf(shape) + LABEL_GAP_EMS * fontSize,
      width,
      height: 0,
    }
    // The box holds the label, so that an arrow from below stops short of it.
    const height = text ? area.y + paragraphs.height : pictureHeightOf(shape)
    return {
      label: placeText(paragraphs, area, 'start'),
      box: resizedAbout(shape, shape.width, height, { x: 0, y: 0 }),
    }
  },
}
