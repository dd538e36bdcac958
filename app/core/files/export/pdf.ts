import { hex } from '@scure/base'
import { PDFDocument, PDFHexString, type PDFPage, type PDFRef } from 'pdf-lib'
import { opacityOf } from '../../board/drawing/appearance'
import { Backdrops, traceOf, type Coat } from '../../board/drawing/backdrops'
import type { Figure } from '../../board/drawing/figure'
import {
  boundsOfBox,
  boundsOfPoints,
  cornersOf,
  type Bounds,
  boxOf,
  heightOf,
  widthOf,
  type Box,
} from '../../board/geometry/bounds'
import { applyMatrix, type Matrix } from '../../board/geometry/matrix'
import type { Trace } from '../../board/geometry/path'
import { extentOf, matrixOf } from '../../board/placement'
import type { Shape } from '../../board/shape'
import { inGroups } from '../../board/text/paragraphs'
import { bytesOfByteString } from '../byte-string'
import { inSlices, partOf, type Job } from '../job'
import { TextPile } from '../text-pile'
import type { FontContents } from './fonts'
import { marksOf, numbers } from './marks'
import { deflatedStream, embedPicture } from './pdf-pictures'
import { PageResources } from './pdf-resources'
import { PdfText } from './pdf-text'
import type { Rasterizer } from './rasterizer'
import type { Contents, ExportLook } from './request'
import { pagesOf, paperOf, type Sheet } from './sheets'

const POINTS_PER_UNIT = 72 / 96
/** The largest page that every reader opens, in points. */
const MAX_PAGE_SIDE = 14_400

interface Press extends Pick<Contents, 'darkPictures'> {
  readonly pdf: PDFDocument
  readonly look: ExportLook
  readonly text: PdfText
  readonly pictures: ReadonlyMap<string, PDFRef>
}

const rectangle = ({ x, y, width, height }: Box): string => `${numbers(x, y, width, height)} re`
const cutTo = (box: Box): string => `${rectangle(box)} W n`

function pathOf(trace: Trace): string {
  let path = ''
  const command =
    (operator: string) =>
    (...values: number[]) => {
      for (const value of values) path += `${Math.round(value * 1000) / 1000} `
      path += `${operator}\n`
    }
  trace({ moveTo: command('m'), lineTo: command('l'), bezierCurveTo: command('c'), closePath: command('h') })
  return path
}

function drawFigure(
  { trace, fill, stroke, strokeWidth, dashes }: Figure,
  opacity: number,
  resources: PageResources,
): string {
  const path = pathOf(trace)
  if (!path) return ''
  const pen = `${numbers(strokeWidth)} w [${numbers(...dashes)}] 0 d`
  return (
    (fill ? `${resources.paint('rg', fill, opacity)}\n${path}f\n` : '') +
    (stroke ? `${resources.paint('RG', stroke, opacity)} ${pen}\n${path}S\n` : '')
  )
}

async function drawShape(shape: Shape, coat: Coat, press: Press, resources: PageResources): Promise<string> {
  const opacity = opacityOf(shape)
  const clips = coat.clips.map((region) => `${pathOf(traceOf(region))}W n `).join('')
  let commands = `q ${clips}${shape.clip ? cutTo(boxOf(shape.clip)) : ''} ${numbers(...matrixOf(shape))} cm\n`
  for (const mark of marksOf(shape, coat)) {
    if (mark.kind === 'figure') commands += drawFigure(mark.figure, opacity, resources)
    else if (mark.kind === 'text') {
      for (const alike of inGroups(mark.words, ({ paint }) => paint)) {
        commands += `${resources.paint('rg', alike[0].paint, opacity * mark.opacity)}\n`
        for (const words of alike) commands += await press.text.draw(words, resources)
      }
    } else {
      const picture = press.pictures.get(mark.hash)
      if (!picture) continue
      const { x, y, width, height } = mark.whole
      const cut = cutTo({ x: 0, y: 0, width: shape.width, height: shape.height })
      const place = numbers(width, 0, 0, -height, x, y + height)
      commands += `q ${cut} ${resources.opacity(opacity)} ${place} cm ${resources.nameOf('XObject', picture)} Do Q\n`
    }
  }
  return `${commands}Q\n`
}

/** Where on the board a shape and its words lead somewhere. */
function linksOf(shape: Shape): [Bounds, string][] {
  const links: [Bounds, string][] = shape.link ? [[extentOf(shape), shape.link]] : []
  for (const { x, baseline, ascent, height, format } of shape.label?.lines ?? []) {
    for (const span of format?.spans ?? []) {
      if (!span.format.link) continue
      const corners = cornersOf(
        boundsOfBox({ x: x + span.x, y: baseline - ascent, width: span.width, height }),
      )
      links.push([
        boundsOfPoints(corners.map((corner) => applyMatrix(matrixOf(shape), corner))),
        span.format.link,
      ])
    }
  }
  return links
}

function addLink(page: PDFPage, { minX, minY, maxX, maxY }: Bounds, address: string, toPage: Matrix): void {
  const [from, to] = [applyMatrix(toPage, { x: minX, y: maxY }), applyMatrix(toPage, { x: maxX, y: minY })]
  const { context } = page.doc
  // In hex, no bracket in an address can end the string.
  const URI = PDFHexString.of(hex.encode(bytesOfByteString(address)))
  const link = {
    Type: 'Annot',
    Subtype: 'Link',
    Rect: [from.x, from.y, to.x, to.y],
    Border: [0, 0, 0],
    A: { S: 'URI', URI },
  }
  page.node.addAnnot(context.register(context.obj(link)))
}

async function addPage({ bounds, shapes }: Sheet, press: Press, job: Job): Promise<void> {
  const scale = Math.min(POINTS_PER_UNIT, MAX_PAGE_SIDE / Math.max(widthOf(bounds), heightOf(bounds)))
  const page = press.pdf.addPage([
    Math.max(3, widthOf(bounds) * scale),
    Math.max(3, heightOf(bounds) * scale),
  ])
  const resources = new PageResources(press.pdf, page)
  // A PDF's y runs upwards.
  const toPage: Matrix = [scale, 0, 0, -scale, -bounds.minX * scale, bounds.maxY * scale]
  const commands = new TextPile()
  commands.add(`${toPage.map((value) => value.toFixed(10)).join(' ')} cm 1 J 1 j\n`)
  const paper = paperOf(press.look)
  if (paper) commands.add(`${resources.paint('rg', paper, 1)} ${rectangle(boxOf(bounds))} f\n`)
  const backdrops = new Backdrops(shapes, press.look.theme, (hash) => !!press.darkPictures?.has(hash))
  await inSlices(shapes, job, async (shape) => {
    for (const coat of backdrops.coatsOf(shape)) commands.add(await drawShape(shape, coat, press, resources))
    for (const [bounds, address] of linksOf(shape)) addLink(page, bounds, address, toPage)
  })
  page.node.addContentStream(await deflatedStream(press.pdf, commands.blob()))
}

export async function writePdf(
  contents: Contents,
  look: ExportLook,
  { fonts, rasterizer }: { fonts: readonly FontContents[]; rasterizer: Rasterizer },
  job: Job,
): Promise<Blob> {
  const pdf = await PDFDocument.create({ updateMetadata: false })
  pdf.setTitle(contents.title)
  pdf.setCreator('Meshboard')
  const pictures = new Map<string, PDFRef>()
  await inSlices([...contents.pictures], partOf(job, 0, 0.2), async ([hash, picture]) => {
    pictures.set(hash, await embedPicture(pdf, picture, rasterizer))
  })
  const press = {
    pdf,
    look,
    pictures,
    darkPictures: contents.darkPictures,
    text: await PdfText.for(pdf, fonts, rasterizer),
  }
  const pages = pagesOf(contents)
  const drawing = partOf(job, 0.2, 0.95)
  await inSlices(pages, drawing, (page, index) =>
    addPage(page, press, partOf(drawing, index / pages.length, (index + 1) / pages.length)),
  )
  press.text.finish()
  return new Blob([(await pdf.save()) as Uint8Array<ArrayBuffer>])
}
