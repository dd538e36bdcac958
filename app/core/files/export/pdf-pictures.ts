import type { PDFDocument, PDFRef } from 'pdf-lib'
import { createOffscreenContext, type Context } from '../../../render/context'

/** A stream object, compressed by the browser a piece at a time. */
export async function deflatedStream(
  pdf: PDFDocument,
  content: Blob | Uint8Array<ArrayBuffer>,
  entries: object = {},
): Promise<PDFRef> {
  // A Blob is a trip to another process, which is too long for each of many small pictures.
  const plain =
    content instanceof Blob
      ? content.stream()
      : new ReadableStream<BufferSource>({ start: (stream) => (stream.enqueue(content), stream.close()) })
  const packed = await new Response(plain.pipeThrough(new CompressionStream('deflate'))).arrayBuffer()
  return pdf.context.register(
    pdf.context.stream(new Uint8Array(packed), { ...entries, Filter: 'FlateDecode' }),
  )
}

/** Embeds what a canvas shows, with its transparency. */
export async function embedCanvas(pdf: PDFDocument, context: Context): Promise<PDFRef> {
  const { data, width, height } = context.getImageData(0, 0, context.canvas.width, context.canvas.height)
  const [colors, alphas] = [new Uint8Array(width * height * 3), new Uint8Array(width * height)]
  for (let pixel = 0; pixel < alphas.length; pixel++) {
    for (let channel = 0; channel < 3; channel++) colors[pixel * 3 + channel] = data[pixel * 4 + channel] ?? 0
    alphas[pixel] = data[pixel * 4 + 3] ?? 0
  }
  const image = { Type: 'XObject', Subtype: 'Image', Width: width, Height: height, BitsPerComponent: 8 }
  const SMask = await deflatedStream(pdf, alphas, { ...image, ColorSpace: 'DeviceGray' })
  return deflatedStream(pdf, colors, { ...image, ColorSpace: 'DeviceRGB', SMask })
}

export async function embedPicture(pdf: PDFDocument, picture: Blob): Promise<PDFRef> {
  if (picture.type === 'image/jpeg') return (await pdf.embedJpg(await picture.arrayBuffer())).ref
  const bitmap = await createImageBitmap(picture)
  const context = createOffscreenContext(bitmap.width, bitmap.height)
  context.drawImage(bitmap, 0, 0)
  bitmap.close()
  return embedCanvas(pdf, context)
}
