import type { PDFDocument, PDFRef } from 'pdf-lib'
import type { Pixels, Rasterizer } from './rasterizer'

/** A stream object, compressed a piece at a time. */
export async function deflatedStream(
  pdf: PDFDocument,
  content: Blob | Uint8Array<ArrayBuffer>,
  entries: object = {},
): Promise<PDFRef> {
  // A Blob is a trip to another process, which is too long for each of many small pictures.
  const plain =
    content instanceof Blob
      ? content.stream()
      : new ReadableStream<Uint8Array<ArrayBuffer>>({
          start: (stream) => (stream.enqueue(content), stream.close()),
        })
  const packed = await new Response(plain.pipeThrough(new CompressionStream('deflate'))).arrayBuffer()
  return pdf.context.register(
    pdf.context.stream(new Uint8Array(packed), { ...entries, Filter: 'FlateDecode' }),
  )
}

/** Embeds a picture with its transparency. */
export async function embedPixels(pdf: PDFDocument, { data, width, height }: Pixels): Promise<PDFRef> {
  const [colors, alphas] = [new Uint8Array(width * height * 3), new Uint8Array(width * height)]
  for (let pixel = 0; pixel < alphas.length; pixel++) {
    for (let channel = 0; channel < 3; channel++) colors[pixel * 3 + channel] = data[pixel * 4 + channel] ?? 0
    alphas[pixel] = data[pixel * 4 + 3] ?? 0
  }
  const image = { Type: 'XObject', Subtype: 'Image', Width: width, Height: height, BitsPerComponent: 8 }
  const SMask = await deflatedStream(pdf, alphas, { ...image, ColorSpace: 'DeviceGray' })
  return deflatedStream(pdf, colors, { ...image, ColorSpace: 'DeviceRGB', SMask })
}

export async function embedPicture(pdf: PDFDocument, picture: Blob, rasterizer: Rasterizer): Promise<PDFRef> {
  if (picture.type === 'image/jpeg') return (await pdf.embedJpg(await picture.arrayBuffer())).ref
  return embedPixels(pdf, await rasterizer.decode(picture))
}
