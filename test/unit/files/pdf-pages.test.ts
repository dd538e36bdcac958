import { PDFDocument, PDFName, PDFString, StandardFonts } from 'pdf-lib'
import { expect, test } from 'vitest'
import { readRecord } from '../../../app/core/board/document/record'
import { blobsOf } from '../../../app/core/board/shape'
import { picturesOf } from '../../../app/core/files/export/gather-pictures'
import { UNWATCHED } from '../../../app/core/files/job'
import { withoutJpegNotes } from '../../../app/core/files/pdf/jpeg-notes'
import { readPageWords } from '../../../app/core/files/pdf/page-words'
import { pdfOfPage } from '../../../app/core/files/pdf/parts'
import { splitPdf } from '../../../app/core/files/pdf/split'
import { openPdf } from '../../browser/support/pdf-reader'

const WORDS = ['first', 'second', 'third']

/** All pages list all drawings, as many programs write them. The last two show the chart. */
async function source() {
  const pdf = await PDFDocument.create()
  const { context } = pdf
  const secret = PDFString.of('SECRET')
  const Metadata = context.register(context.stream('SECRET'))
  const form = (words) =>
    context.register(
      context.stream(`% ${words.repeat(60)}`, { Subtype: 'Form', BBox: [0, 0, 1, 1], Metadata }),
    )
  const font = await pdf.embedFont(StandardFonts.Helvetica)
  const Resources = context.register(
    context.obj({ Font: { F: font.ref }, XObject: { Logo: form('LOGO '), Chart: form('CHART ') } }),
  )
  pdf.setAuthor('SECRET')
  pdf.addJavaScript('SECRET', 'SECRET')
  await pdf.attach(new TextEncoder().encode('SECRET'), 'SECRET')
  for (const [index, word] of WORDS.entries()) {
    const { node } = pdf.addPage([300, 100])
    const commands = `/Logo Do ${index > 0 ? '/Chart Do' : ''} BT /F 9 Tf 9 9 Td (${word}) Tj ET`
    const Annots = [
      { Subtype: 'Link', Rect: [0, 0, 9, 9], Dest: [pdf.getPage(0).ref, 'Fit'], A: { JS: secret } },
      { Subtype: 'Square', Rect: [0, 0, 9, 9], T: secret, Contents: secret },
      { Subtype: 'FileAttachment', Rect: [0, 0, 9, 9], FS: { EF: { F: Metadata } } },
    ]
    const Contents = context.register(context.flateStream(commands))
    for (const [key, value] of Object.entries({
      Resources,
      Contents,
      Annots,
      Metadata,
      AA: { O: { JS: secret } },
    }))
      node.set(PDFName.of(key), context.obj(value))
  }
  return pdf.save()
}

const { pages, blobs } = await splitPdf(await source(), WORDS)
const shapes = pages.map((page, id) =>
  readRecord(`${id}`, {
    type: 'image',
    x: 0,
    y: 0,
    width: 3,
    height: 1,
    image: { ...page, width: 3, height: 1 },
  }),
)
const get = async (hash) => blobs.get(hash)
const joined = (shape) => new Blob(blobsOf(shape).map((hash) => blobs.get(hash)))
const spelled = async (parts) => Buffer.from(await pdfOfPage(parts)).toString('latin1')

test('each page is a PDF of its own, and can be searched without a reader', async () => {
  for (const [index, shape] of shapes.entries()) {
    const pdf = await openPdf(Buffer.from(await pdfOfPage(joined(shape))))
    const { items } = await (await pdf.getPage(1)).getTextContent()
    expect([pdf.numPages, items.map(({ str }) => str).join('')]).toEqual([1, WORDS[index]])
  }
  const found = await readPageWords(shapes, get)
  expect(shapes.map(({ image }) => found.get(image.blob))).toEqual(WORDS)
})

test('what pages share is kept once, and metadata, attachments and scripts not at all', async () => {
  const all = await spelled(new Blob([...blobs.values()]))
  expect(all.match(/% (LOGO|CHART)/g)).toEqual(['% LOGO', '% CHART'])
  expect(all).not.toMatch(/SECRET|Author|EmbeddedFile|JS/)
})

test('an export has nothing of the pages that were deleted', async () => {
  const kept = await picturesOf(shapes.slice(0, 1), { get, pagesAs: 'blobs' }, UNWATCHED, {})
  const all = await spelled(new Blob([...kept.values()]))
  expect(all).toMatch(/LOGO/)
  expect(all).not.toMatch(/CHART|second|third/)
})

test('an export says which pages it lacks', async () => {
  const notices = {}
  await picturesOf(shapes, { get, pagesAs: async () => null }, UNWATCHED, notices)
  await picturesOf(shapes, { get: async () => new Blob(['<script>']), pagesAs: 'blobs' }, UNWATCHED, notices)
  expect(notices).toEqual({ undrawnPage: 3, absentPicture: 3 })
})

test('a page that is cut short or changed anywhere gives an error or a small file', async () => {
  const bytes = new Uint8Array(await joined(shapes[1]).arrayBuffer())
  let refused = 0
  for (let at = 1; at < bytes.length; at += 7) {
    for (const bad of [bytes.slice(0, at), bytes.with(at, bytes[at] ^ 0x11)]) {
      const file = await pdfOfPage(new Blob([bad])).catch(() => void refused++)
      expect(file?.length ?? 0).toBeLessThan(10_000)
    }
  }
  expect(refused).toBeGreaterThan(bytes.length / 7)
})

test('a photo in a PDF loses its Exif block and comments', () => {
  const jpeg = Buffer.from('\xff\xd8\xff\xe1\0\x05GPS\xff\xdb\0\x03q\xff\xfe\0\x04me\xff\xdapixels', 'latin1')
  expect(Buffer.from(withoutJpegNotes(jpeg)).toString('latin1')).toBe('\xff\xd8\xff\xdb\0\x03q\xff\xdapixels')
})
