import { opacityOf } from '../../board/drawing/appearance'
import { Backdrops, traceOf, type Coat } from '../../board/drawing/backdrops'
import type { Figure } from '../../board/drawing/figure'
import { boxOf, type Box } from '../../board/geometry/bounds'
import { matrixOf } from '../../board/placement'
import type { Shape } from '../../board/shape'
import { descriptorsOf, FONT_FACES, fontFamily } from '../../board/text/fonts'
import type { Words } from '../../board/text/lines'
import { inGroups } from '../../board/text/paragraphs'
import { ALIGNMENT_SHARE } from '../../board/text/text-block'
import { dataUrlOf } from '../byte-string'
import { inSlices, type Job } from '../job'
import { TextPile } from '../text-pile'
import { readFontsFor, type FontSource } from './fonts'
import { marksOf, numbers, splitAlpha, type Mark } from './marks'
import { bulkPathData } from './path-writer'
import type { Contents, ExportLook } from './request'
import { paperOf, sheetOf } from './sheets'

type Attributes = Record<string, string | number | false | undefined>

const ANCHORS = { start: undefined, center: 'middle', end: 'end' } as const
const NOT_IN_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu

function escape(text: string): string {
  return text.replace(NOT_IN_XML, '').replace(/[&<>"]/g, (letter) => `&#${letter.charCodeAt(0)};`)
}

function opening(name: string, attributes: Attributes): string {
  let tag = `<${name}`
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false)
      tag += ` ${key}="${typeof value === 'number' ? numbers(value) : escape(value)}"`
  }
  return tag
}

function element(name: string, attributes: Attributes, inner = ''): string {
  return opening(name, attributes) + (inner ? `>${inner}</${name}>` : '/>')
}

function paint(property: 'fill' | 'stroke', hex: string | null, opacity = 1): Attributes {
  if (!hex) return {}
  const { rgb, alpha } = splitAlpha(hex)
  return { [property]: rgb, [`${property}-opacity`]: alpha * opacity < 1 && alpha * opacity }
}

function path({ trace, fill, stroke, strokeWidth, dashes }: Figure): string {
  // Path data needs no escaping, and is most of a file.
  return element(`path d="${bulkPathData(trace)}"`, {
    ...paint('fill', fill),
    ...paint('stroke', stroke),
    'stroke-width': !!stroke && strokeWidth,
    'stroke-dasharray': dashes.length > 0 && numbers(...dashes),
  })
}

function faceOf(words: Words, opacity: number): Attributes {
  const { weight, style } = descriptorsOf(words)
  return {
    'font-family': fontFamily(words.font).replaceAll('"', "'"),
    'font-size': words.fontSize,
    'font-weight': weight !== '400' && weight,
    'font-style': style !== 'normal' && style,
    ...paint('fill', words.paint, opacity),
  }
}

function text({ words, align: side, opacity }: Extract<Mark, { kind: 'text' }>): string {
  const write = ({ text, x, width, baseline, rtl, link }: Words): string => {
    // Readers disagree on where right-to-left text starts, but not on its middle.
    const align = rtl ? 'center' : side
    const place = { x: x + width * ALIGNMENT_SHARE[align], y: baseline, 'text-anchor': ANCHORS[align] }
    const written = element(
      'text',
      { ...place, direction: rtl && 'rtl', 'xml:space': 'preserve' },
      escape(text),
    )
    return link ? element('a', { 'xlink:href': link }, written) : written
  }
  return inGroups(words, ({ font, emphasis, fontSize, paint }) => [font, emphasis, fontSize, paint].join())
    .map((alike) => element('g', faceOf(alike[0], opacity), alike.map(write).join('')))
    .join('')
}

/** An inner `svg` cuts off what lies outside it. */
function cutTo({ x, y, width, height }: Box, inner: string): string {
  return element('svg', { x, y, width, height, viewBox: numbers(x, y, width, height) }, inner)
}

function markup(mark: Mark, { width, height }: Shape, pictureIds: ReadonlyMap<string, string>): string {
  switch (mark.kind) {
    case 'figure':
      return path(mark.figure)
    case 'text':
      return text(mark)
    case 'picture': {
      const { whole, hash } = mark
      const transform = `matrix(${numbers(whole.width, 0, 0, whole.height, whole.x, whole.y)})`
      const id = pictureIds.get(hash)
      return id
        ? cutTo({ x: 0, y: 0, width, height }, element('use', { 'xlink:href': `#${id}`, transform }))
        : ''
    }
  }
}

function coatMarkup(shape: Shape, coat: Coat, name: string, pictureIds: ReadonlyMap<string, string>): string {
  const marks = marksOf(shape, coat).map((mark) => markup(mark, shape, pictureIds))
  const opacity = opacityOf(shape)
  const placed = { transform: `matrix(${numbers(...matrixOf(shape))})`, opacity: opacity < 1 && opacity }
  return coat.clips.reduce(
    (inner, region, index) => {
      const id = `${name}-${index}`
      const clip = element('clipPath', { id }, element('path', { d: bulkPathData(traceOf(region)) }))
      return clip + element('g', { 'clip-path': `url(#${id})` }, inner)
    },
    element('g', placed, marks.join('')),
  )
}

function shapeMarkup(
  shape: Shape,
  index: number,
  backdrops: Backdrops,
  pictureIds: ReadonlyMap<string, string>,
): string {
  const group = backdrops
    .coatsOf(shape)
    .map((coat, at) => coatMarkup(shape, coat, `clip-${index}-${at}`, pictureIds))
    .join('')
  const linked = shape.link ? element('a', { 'xlink:href': shape.link }, group) : group
  return shape.clip ? cutTo(boxOf(shape.clip), linked) : linked
}

async function fontRules(shapes: readonly Shape[], fonts: readonly FontSource[]): Promise<string> {
  const rules = (await readFontsFor(shapes, fonts, 'woff2')).map(async (file) => {
    const source = await dataUrlOf(new Blob([file.bytes]), 'font/woff2')
    const family = FONT_FACES[file.font].family
    const { weight, style } = descriptorsOf(file)
    const face = file.emphasis ? `font-weight:${weight};font-style:${style};` : ''
    return `@font-face{font-family:"${family}";${face}src:url(${source});unicode-range:${file.unicodeRange}}`
  })
  return (await Promise.all(rules)).join('\n')
}

/** A picture that needs no other file: its fonts and images are inside it. */
export async function writeSvg(
  contents: Contents,
  look: ExportLook,
  fonts: readonly FontSource[],
  job: Job,
): Promise<Blob> {
  const { bounds, shapes } = sheetOf(contents)
  const box = boxOf(bounds)
  const root = opening('svg', {
    xmlns: 'http://www.w3.org/2000/svg',
    'xmlns:xlink': 'http://www.w3.org/1999/xlink',
    width: box.width,
    height: box.height,
    viewBox: numbers(box.x, box.y, box.width, box.height),
    fill: 'none',
    'stroke-linecap': 'round',
    'stroke-linejoin': 'round',
  })
  const parts: (string | Blob)[] = [`${root}>\n`, element('title', {}, escape(contents.title))]
  parts.push('<defs>', element('style', {}, await fontRules(shapes, fonts)))
  const pictureIds = new Map([...contents.pictures.keys()].map((hash, index) => [hash, `picture-${index}`]))
  await inSlices([...contents.pictures], job, async ([hash, picture]) => {
    const unit = { id: pictureIds.get(hash), width: 1, height: 1, preserveAspectRatio: 'none' }
    parts.push(new Blob([element('image', { ...unit, 'xlink:href': await dataUrlOf(picture) })]))
  })
  parts.push('</defs>\n')
  const paper = paperOf(look)
  if (paper) parts.push(element('rect', { ...box, fill: paper }))
  const body = new TextPile()
  const backdrops = new Backdrops(shapes, look.theme, (hash) => !!contents.darkPictures?.has(hash))
  await inSlices(shapes, job, (shape, index) =>
    body.add(`${shapeMarkup(shape, index, backdrops, pictureIds)}\n`),
  )
  return new Blob([...parts, body.blob(), '</svg>\n'])
}
