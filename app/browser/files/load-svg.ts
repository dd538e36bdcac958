import { decodeText } from '../../core/files/import/decode-text'
import { Refusal } from '../../core/files/refusal'
import { loadImage, squareOf } from './load-image'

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

function imageOf(svg: Element): Promise<HTMLImageElement> {
  return loadImage(new Blob([new XMLSerializer().serializeToString(svg)], { type: 'image/svg+xml' }))
}

function setSize(svg: Element, { width, height }: Size): void {
  svg.setAttribute('width', String(width))
  svg.setAttribute('height', String(height))
}

/** Everyone gets the same pixels, so they must not follow the theme of whoever imports them. */
function useLightColours(svg: SVGSVGElement): void {
  for (const style of svg.querySelectorAll('style')) {
    style.textContent = style.textContent
      .replace(/prefers-color-scheme\s*:\s*dark/gi, 'max-width: 0px')
      .replace(/prefers-color-scheme\s*:\s*light/gi, 'min-width: 0px')
  }
  const rule = svg.appendChild(svg.ownerDocument.createElementNS(svg.namespaceURI, 'style'))
  rule.textContent = '* { color-scheme: light !important }'
}

/** How far right and down the drawing reaches within a square. Its pixels are searched, as only a page could measure it. */
async function reachWithin(svg: Element, side: number): Promise<Size> {
  const copy = svg.cloneNode(true) as Element
  copy.setAttribute('viewBox', `0 0 ${side} ${side}`)
  setSize(copy, { width: SEARCH_PIXELS, height: SEARCH_PIXELS })
  const pixels = new Uint32Array(squareOf(await imageOf(copy), SEARCH_PIXELS).data.buffer)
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

async function sizeOfContent(svg: Element): Promise<Size> {
  const rough = await reachWithin(svg, SEARCHED_SIDE)
  const side = 2 * Math.max(rough.width, rough.height, MIN_SIDE)
  const exact = await reachWithin(svg, side)
  // What is placed in percentages moves with the square.
  const isFixed = exact.width > 0 && Math.max(exact.width, exact.height) < 0.6 * side
  return isFixed ? exact : ANY_SIZE
}

/** A browser shows an SVG that names no size at 300 by 150, and cuts off the rest. */
async function giveSize(svg: SVGSVGElement): Promise<void> {
  const named = (side: 'width' | 'height'): boolean => /^\s*[\d.][^%]*$/.test(svg.getAttribute(side) ?? '')
  if (named('width') && named('height')) return
  const [, , width = 0, height = 0] = (svg.getAttribute('viewBox') ?? '')
    .trim()
    .split(/[\s,]+/)
    .map(Number)
  if (!(width > 0 && height > 0)) return setSize(svg, await sizeOfContent(svg))
  // One side and the proportions are enough for the browser.
  if (named('width') || named('height')) return svg.removeAttribute(named('width') ? 'height' : 'width')
  const scale = Math.max(1, MIN_SIDE / Math.max(width, height))
  setSize(svg, { width: width * scale, height: height * scale })
}

/** An SVG as an image, whole and in its light colours. It never joins the page, so nothing in it runs or is fetched. */
export async function loadSvg(file: Blob): Promise<HTMLImageElement> {
  const { text } = decodeText(new Uint8Array(await file.arrayBuffer()))
  const parsed = new DOMParser().parseFromString(text.trimStart(), 'image/svg+xml')
  const svg = parsed.documentElement
  if (!(svg instanceof SVGSVGElement) || parsed.querySelector('parsererror')) throw new Refusal('picture')
  useLightColours(svg)
  await giveSize(svg)
  return imageOf(svg)
}
