import type { PDFDocument, PDFRef } from 'pdf-lib'
import { createContext, type Context } from '../../render/context'

/** A stream object, compressed by the browser a piece at a time. */
export async function deflatedStream(pdf: PDFDocument, content: Blob, entries: object = {}): Promise<PDFRef> {
  const packed = await new Response(
    content.stream().pipeThrough(new CompressionStream('deflate')),
  ).arrayBuffer()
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
  const SMask = await deflatedStream(pdf, new Blob([alphas]), { ...image, ColorSpace: 'DeviceGray' })
  return deflatedStream(pdf, new Blob([colors]), { ...image, ColorSpace: 'DeviceRGB', SMask })
}

export async function embedPicture(pdf: PDFDocument, picture: Blob): Promise<PDFRef> {
  if (picture.type === 'image/jpeg') return (await pdf.embedJpg(await picture.arrayBuffer())).ref
  const bitmap = await createImageBitmap(picture)
  const context = createContext(bitmap.width, bitmap.height)
  context.drawImage(bitmap, 0, 0)
  bitmap.close()
  return embedCanvas(pdf, context)
}
