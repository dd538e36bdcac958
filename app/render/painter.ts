import type { Board } from '../core/board/board'
import { CAPTION_OPACITY, coverOf, opacityOf, textInkOf, textPaintOf } from '../core/board/drawing/appearance'
import type { Backdrops, Coat, Region } from '../core/board/drawing/backdrops'
import type { Look } from '../core/board/drawing/figure'
import { FILL_COVERAGE } from '../core/board/drawing/styled-outline'
import { cornersOf, heightOf, widthOf, type Bounds } from '../core/board/geometry/bounds'
import type { Matrix } from '../core/board/geometry/matrix'
import { tracePolyline } from '../core/board/geometry/path'
import { kindOf } from '../core/board/kinds'
import { CANVAS_COLOR, paintOf, type Theme } from '../core/board/palette'
import { extentOf, matrixOf, WHOLE } from '../core/board/placement'
import type { ImageRef, Shape } from '../core/board/shape'
import { viewOf, type Camera } from './camera'
import type { Context } from './context'
import { paintFigures } from './figure-painter'
import { paintLinkMark } from './link-mark'
import { backdropsAmong, notePicture } from './picture-tones'
import { paintPlaceholder, type Absence } from './pictures/placeholder'
import { paintText } from './text-painter'

/** A whole picture, at any resolution. */
export type Picture = (ImageBitmap | HTMLImageElement | HTMLCanvasElement | OffscreenCanvas) & {
  /** A PDF's page has more detail than its picture. This paints what shows of that, `width` being as for `picture`. */
  readonly sharpen?: (context: Context, shape: Shape, width: number, options: PaintOptions) => void
}

export interface PaintOptions {
  /** Its zoom is in the context's own pixels. */
  readonly camera: Camera
  readonly theme: Theme
  /** `width` is how many pixels wide the whole picture is shown. Without a picture, a placeholder is drawn. */
  readonly picture?: (image: ImageRef, width: number, shape: Shape) => Picture | null | undefined
  /** What the placeholder says. */
  readonly absenceOf?: (image: ImageRef) => Absence | undefined
  readonly marksLinks?: boolean
  /** What the shapes lie on, when that is more than each other. */
  readonly backdrops?: Backdrops
}

/** A shape that spans fewer pixels is drawn as a speck of its colour. */
const MAX_SPECK_PIXELS = 5
const MIN_SPECK_PIXELS = 0.8

function fillBounds(context: Context, bounds: Bounds, { x, y, zoom }: Camera): void {
  const width = Math.max(widthOf(bounds) * zoom, MIN_SPECK_PIXELS)
  const height = Math.max(heightOf(bounds) * zoom, MIN_SPECK_PIXELS)
  context.fillRect((bounds.minX - x) * zoom, (bounds.minY - y) * zoom, width, height)
}

function paintSpeck(context: Context, shape: Shape, { camera, theme }: PaintOptions): void {
  const fill = shape.points ? null : paintOf(shape.fill, kindOf(shape).fillRole ?? 'fill', theme)
  const paint = fill ?? (shape.text ? textPaintOf(shape, theme) : paintOf(shape.stroke, 'ink', theme))
  if (!paint) return
  context.globalAlpha =
    opacityOf(shape) * (fill ? FILL_COVERAGE[shape.fillStyle] : shape.points ? 0.25 : 0.45)
  context.fillStyle = paint
  fillBounds(context, extentOf(shape), camera)
}

function paintPicture(context: Context, shape: Shape, image: ImageRef, options: PaintOptions): void {
  const { width, height, flipX, flipY } = shape
  const crop = shape.crop ?? WHOLE
  const shownWidth = Math.max(width / crop.width, ((height / crop.height) * image.width) / image.height)
  const picture = options.picture?.(image, shownWidth * options.camera.zoom, shape)
  if (!picture)
    return paintPlaceholder(
      context,
      shape,
      coverOf(shape, options.theme) ?? CANVAS_COLOR[options.theme],
      options.absenceOf?.(image),
    )
  notePicture(image.blob, picture)
  const [across, down] = [picture.width, picture.height]
  context.save()
  context.transform(flipX ? -1 : 1, 0, 0, flipY ? -1 : 1, flipX ? width : 0, flipY ? height : 0)
  const part = [crop.x * across, crop.y * down, crop.width * across, crop.height * down] as const
  context.drawImage(picture, ...part, 0, 0, width, height)
  picture.sharpen?.(context, shape, shownWidth * options.camera.zoom, options)
  context.restore()
}

export function clipTo(context: Context, region: Region, { x, y, zoom }: Camera): void {
  context.resetTransform()
  context.beginPath()
  for (const polygon of region)
    tracePolyline(
      context,
      polygon.map((point) => ({ x: (point.x - x) * zoom, y: (point.y - y) * zoom })),
    )
  context.clip()
}

function paintCoat(context: Context, shape: Shape, coat: Coat, options: PaintOptions): void {
  const { x, y, zoom } = options.camera
  // A canvas keeps single precision, so the distance from the board's origin is taken out here.
  const [a, b, c, d, e, f] = matrixOf(shape)
  const matrix: Matrix = [a * zoom, b * zoom, c * zoom, d * zoom, (e - x) * zoom, (f - y) * zoom]
  const look: Look = { theme: coat.theme, ground: coat.ground, scale: zoom }
  const clips = shape.clip ? [[cornersOf(shape.clip)], ...coat.clips] : coat.clips
  if (clips.length > 0) context.save()
  for (const region of clips) clipTo(context, region, options.camera)
  context.setTransform(...matrix)
  context.globalAlpha = opacityOf(shape)
  paintFigures(context, shape, look)
  if (shape.image) paintPicture(context, shape, shape.image, options)
  if (shape.label) paintText(context, shape.label, textInkOf(shape, look), matrix)
  if (shape.caption) {
    context.globalAlpha *= CAPTION_OPACITY
    paintText(context, shape.caption, textInkOf(shape, look), matrix)
  }
  if (clips.length > 0) context.restore()
}

/** Paints shapes in the order given. The context's clip is honoured, and its transform is ignored. */
export function paintShapes(context: Context, shapes: readonly Shape[], options: PaintOptions): void {
  const { camera, theme, backdrops = backdropsAmong(shapes, theme) } = options
  let isTransformed = true
  context.save()
  context.lineCap = context.lineJoin = 'round'
  for (const shape of shapes) {
    const isSpeck = Math.max(widthOf(shape), heightOf(shape)) * camera.zoom < MAX_SPECK_PIXELS
    if (isSpeck && isTransformed) context.resetTransform()
    isTransformed = !isSpeck
    if (isSpeck) paintSpeck(context, shape, options)
    else for (const coat of backdrops.coatsOf(shape)) paintCoat(context, shape, coat, options)
    if (!isSpeck && shape.link && options.marksLinks) paintLinkMark(context, shape, camera, theme)
  }
  context.restore()
}

/** Fills a whole canvas with a view of a board, on the theme's background. */
export function paintBoard(context: Context, board: Pick<Board, 'within'>, options: PaintOptions): void {
  context.fillStyle = CANVAS_COLOR[options.theme]
  context.fillRect(0, 0, context.canvas.width, context.canvas.height)
  paintShapes(context, board.within(viewOf(options.camera, context.canvas)), options)
}
