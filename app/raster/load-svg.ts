import { decodeText } from '../core/files/import/decode-text'
import { squareOf, type LoadImage } from './pixels'
import { svgSourceOf, type Attributes, type SvgSource } from './svg-source'

interface Size {
  readonly width: number
  readonly height: number
}

/** An icon's `viewBox` says nothing of its size, so it is shown at least this large. */
const MIN_SIDE = 300
/** For a drawing that fills whatever it is given. */
const ANY_SIZE: Size = { width: 640, height: 480 }
const SEARCHED_SIDE = 16_384
const SEARCH_PIXELS = 1024
const LIGHT_ONLY = '<style xmlns="http://www.w3.org/2000/svg">* { color-scheme: light !important }</style>'

const sized = ({ width, height }: Size): Attributes => ({ width: String(width), height: String(height) })

/** Everyone gets the same pixels, so they must not follow the theme of whoever imports them. */
function inLightColours(svg: string): string {
  return svg
    .replace(/\(\s*prefers-color-scheme\s*:\s*dark\s*\)/gi, '(max-width: 0px)')
    .replace(/\(\s*prefers-color-scheme\s*:\s*light\s*\)/gi, '(min-width: 0px)')
    .replace(/<\/(\w+:)?svg\s*>/g, `${LIGHT_ONLY}$&`)
}

/** How far right and down the drawing reaches within a square. Its pixels are searched, as only a page could measure it. */
async function reachWithin(svg: SvgSource, side: number, loadImage: LoadImage): Promise<Size> {
  const square = { viewBox: `0 0 ${side} ${side}`, ...sized({ width: SEARCH_PIXELS, height: SEARCH_PIXELS }) }
  const image = await loadImage(svg.with({ ...svg.attributes, ...square }))
  const pixels = new Uint32Array(squareOf(image, SEARCH_PIXELS).data.buffer)
  const ground = pixels.at(-1)
  let [columns, rows] = [0, 0]
  pixels.forEach((pixel, at) => {
    if (pixel === ground) return
    columns = Math.max(columns, (at % SEARCH_PIXELS) + 1)
    rows = Math.floor(at / SEARCH_PIXELS) + 1
  })
  const unit = side / SEARCH_PIXELS
  return { width: Math.ceil(columns * unit), height: Math.ceil(rows * unit) }
}

async function sizeOfContent(svg: SvgSource, loadImage: LoadImage): Promise<Size> {
  const rough = await reachWithin(svg, SEARCHED_SIDE, loadImage)
  const side = 2 * Math.max(rough.width, rough.height, MIN_SIDE)
  const exact = await reachWithin(svg, side, loadImage)
  // What is placed in percentages moves with the square.
  const isFixed = exact.width > 0 && Math.max(exact.width, exact.height) < 0.6 * side
  return isFixed ? exact : ANY_SIZE
}

/** A browser shows an SVG that names no size at 300 by 150, and cuts off the rest. */
async function attributesWithSize(svg: SvgSource, loadImage: LoadImage): Promise<Attributes> {
  const { width: across = '', height: down = '', ...rest } = svg.attributes
  const named = Object.entries({ width: across, height: down }).filter(([, side]) =>
    /^\s*[\d.][^%]*$/.test(side),
  )
  if (named.length === 2) return svg.attributes
  const [, , width = 0, height = 0] = (rest.viewBox ?? '')
    .trim()
    .split(/[\s,]+/)
    .map(Number)
  if (!(width > 0 && height > 0)) return { ...rest, ...sized(await sizeOfContent(svg, loadImage)) }
  // One side and the proportions are enough for the browser.
  if (named.length === 1) return { ...rest, ...Object.fromEntries(named) }
  const scale = Math.max(1, MIN_SIDE / Math.max(width, height))
  return { ...rest, ...sized({ width: width * scale, height: height * scale }) }
}

/** An SVG as an image, whole and in its light colours. */
export async function loadSvg(file: Blob, loadImage: LoadImage): Promise<HTMLImageElement> {
  const { text } = decodeText(new Uint8Array(await file.arrayBuffer()))
  // Whatever encoding it declares, it is UTF-8 from here on.
  const svg = svgSourceOf(inLightColours(text.replace(/^\s*<\?xml\s[^>]*>/, '')))
  return loadImage(svg.with(await attributesWithSize(svg, loadImage)))
}
