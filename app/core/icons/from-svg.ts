import { colord } from 'colord'
import { Parser } from 'htmlparser2'
import svgpath from 'svgpath'
import { boundsOfPoints, overlaps, type Bounds } from '../board/geometry/bounds'
import { flatten } from '../board/geometry/path'
import { firstOf, segmentsOf, surrounds } from '../board/geometry/polyline'
import { ICON_UNITS, traceSteps, writeLayers, type IconLayer, type Step } from '../board/kinds/icon-layers'
import { alphaOf, thinned } from '../board/palette'
import type { IconArt } from '../board/shape'
import { colorFrom } from '../files/colors'
import { spokenName, type IconSource } from './catalogue'

type Attributes = Readonly<Record<string, string | undefined>>

const INHERITED = ['fill', 'fill-rule', 'fill-opacity', 'stroke', 'stroke-width', 'stroke-opacity']

function pathDataOf(tag: string, attributes: Attributes): string | undefined {
  const at = (...names: string[]): number => Number(names.map((name) => attributes[name]).find(Boolean) ?? 0)
  if (tag === 'circle' || tag === 'ellipse') {
    const [rx, ry] = [at('rx', 'r'), at('ry', 'r')]
    return `M${at('cx') - rx} ${at('cy')}a${rx} ${ry} 0 0 1 ${2 * rx} 0a${rx} ${ry} 0 0 1 ${-2 * rx} 0z`
  }
  if (tag !== 'rect') return attributes.d
  const [x, y, width, height] = [at('x'), at('y'), at('width'), at('height')]
  const [rx, ry] = [Math.min(at('rx', 'ry'), width / 2), Math.min(at('ry', 'rx'), height / 2)]
  const [right, bottom, arc] = [x + width, y + height, `A${rx} ${ry} 0 0 1`]
  return `M${x + rx} ${y}H${right - rx}${arc} ${right} ${y + ry}V${bottom - ry}${arc} ${right - rx} ${bottom}H${x + rx}${arc} ${x} ${bottom - ry}V${y + ry}${arc} ${x + rx} ${y}z`
}

/** Any path as moves, lines and cubic curves, in a list for each of its parts. */
function partsOf(data: string, transform: string): Step[][] {
  const parts: Step[][] = []
  svgpath(data)
    .unshort()
    .unarc()
    .transform(transform)
    .abs()
    .iterate(([letter, ...rest], _, x, y) => {
      const values = rest as number[]
      const [a = 0, b = 0, c = 0, d = 0] = values
      if (letter === 'M') parts.push([])
      const add = (step: Step[0], ...all: number[]): unknown =>
        parts.at(-1)?.push([step, ...all.map(Math.round)])
      if (letter === 'H') add('L', a, y)
      else if (letter === 'V') add('L', x, a)
      else if (letter === 'Q')
        add('C', (x + 2 * a) / 3, (y + 2 * b) / 3, (c + 2 * a) / 3, (d + 2 * b) / 3, c, d)
      else add(letter.toUpperCase() as Step[0], ...values)
    })
  return parts
}

function reversed(part: readonly Step[]): Step[] {
  const drawn = part.filter(([letter]) => letter !== 'Z')
  const endOf = (step: Step | undefined): number[] => (step?.slice(-2) ?? []) as number[]
  const back = drawn.slice(1).map(([letter, a = 0, b = 0, c = 0, d = 0], at): Step => {
    return letter === 'C' ? ['C', c, d, a, b, ...endOf(drawn[at])] : ['L', ...endOf(drawn[at])]
  })
  return [['M', ...endOf(drawn.at(-1))], ...back.reverse(), ['Z']]
}

/** A board fills by winding. A part inside an odd number of others is a hole, so it is made to run the other way. */
function woundForHoles(parts: readonly Step[][]): Step[][] {
  const rings = parts.map((part) => flatten((path) => traceSteps(part, path)).flat())
  return parts.map((part, at) => {
    const ring = rings[at] ?? []
    const area = segmentsOf([...ring, firstOf(ring)]).reduce((sum, [a, b]) => sum + a.x * b.y - b.x * a.y, 0)
    const around = rings.filter(
      (other) =>
        other !== ring && ring.filter((point) => surrounds(other, point)).length > ring.length * 0.75,
    )
    return area > 0 === (around.length % 2 === 0) ? part : reversed(part)
  })
}

/** A gradient is painted in the mean of its colours. */
function meanOf(stops: readonly Attributes[]): string {
  const colours = stops.map((stop) => ({
    ...colord(colorFrom(stop['stop-color'] ?? '#000')).toRgb(),
    a: Number(stop['stop-opacity'] ?? 1),
  }))
  const mean = (channel: 'r' | 'g' | 'b' | 'a'): number =>
    colours.reduce((sum, colour) => sum + colour[channel], 0) / colours.length
  return colord({ r: mean('r'), g: mean('g'), b: mean('b'), a: mean('a') }).toHex()
}

/** Black lettering that stands by itself takes the shape's own colour, so that it shows in the dark theme too. */
function withInk(layers: readonly IconLayer[]): IconLayer[] {
  const isBlack = ({ fill }: IconLayer): boolean => {
    const { r, g, b } = colord(fill).toRgb()
    return fill.startsWith('#') && alphaOf(fill) === 1 && Math.max(r, g, b) < 72
  }
  const boundsOf = ({ steps }: IconLayer): Bounds =>
    boundsOfPoints(flatten((path) => traceSteps(steps, path)).flat())
  const coloured = layers.filter((layer) => !isBlack(layer)).map(boundsOf)
  const standsAlone = (own: Bounds): boolean => !coloured.some((other) => overlaps(other, own))
  return layers.map((layer) =>
    isBlack(layer) && standsAlone(boundsOf(layer)) ? { ...layer, fill: 'ink' } : layer,
  )
}

/** Turns an icon of the picker's sets into the geometry that a shape stores. */
export function artFromSvg(name: string, { body, width, height }: IconSource, keepsBlack = false): IconArt {
  const scale = ICON_UNITS / Math.max(width, height)
  const open: Attributes[] = [{ transform: `scale(${scale})`, fill: '#000' }]
  const gradients = new Map<string, Attributes[]>()
  const drawn: { data: string; style: Attributes }[] = []
  let stops: Attributes[] = []
  new Parser(
    {
      onopentag(tag, own) {
        const outer = open.at(-1) ?? {}
        const style: Attributes = {
          ...Object.fromEntries(INHERITED.map((key) => [key, own[key] ?? outer[key]])),
          transform: `${outer.transform} ${own.transform ?? ''}`,
          opacity: String(Number(outer.opacity ?? 1) * Number(own.opacity ?? 1)),
        }
        open.push(style)
        if (tag.endsWith('Gradient')) gradients.set(`url(#${own.id})`, (stops = []))
        if (tag === 'stop') stops.push(own)
        const data = pathDataOf(tag, own)
        if (data) drawn.push({ data, style })
      },
      onclosetag: () => open.pop(),
    },
    { xmlMode: true },
  ).end(body)

  function paintOf(style: Attributes, role: 'fill' | 'stroke'): string {
    const css = style[role] ?? 'none'
    if (css === 'currentColor') return 'ink'
    const gradient = gradients.get(css)
    const colour = gradient ? meanOf(gradient) : colorFrom(css)
    const share = Number(style.opacity) * Number(style[`${role}-opacity`] ?? 1)
    return colour !== 'none' && share < 1 ? thinned(colour, share) : colour
  }

  const layers = drawn.map(({ data, style }): IconLayer => {
    const parts = partsOf(data, style.transform ?? '')
    return {
      fill: paintOf(style, 'fill'),
      stroke: paintOf(style, 'stroke'),
      // Line icons are made for 24 pixels, and look heavy beside a board's lines.
      width: Math.round(
        Number(style['stroke-width'] ?? 1) * scale * (style.stroke === 'currentColor' ? 0.65 : 1),
      ),
      steps: (style['fill-rule'] === 'evenodd' ? woundForHoles(parts) : parts).flat(),
    }
  })
  return {
    name: spokenName(name),
    width: Math.round(width * scale),
    height: Math.round(height * scale),
    layers: writeLayers(keepsBlack ? layers : withInk(layers)),
  }
}
