import { expect, test } from 'vitest'
import { looseDrawing } from '../../../app/core/files/drawing'
import { withPreparedPictures } from '../../../app/core/files/import/read-file'
import { UNWATCHED } from '../../../app/core/files/job'
import { refusing } from '../../../app/core/files/refusal'
import { Failure } from '../../../app/node/commands/failure'
import { readPdf } from '../../../app/raster/read-pdf'

const PDF = new Blob(['%PDF-1.7'])
const errorWith = (fields) => Object.assign(new Error(), fields)
const MISSING_CODE = errorWith({ code: 'ERR_MODULE_NOT_FOUND' })
const opening = (promise) => ({ open: () => ({ promise: promise(), destroy() {} }) })

test.each(['timeout', 'interrupted'])('a PDF is not blamed when its command ends as %s', async (kind) => {
  const [controller, reason] = [new AbortController(), new Failure(kind, 'Stopped')]
  const ports = opening(() => new Promise(() => queueMicrotask(() => controller.abort(reason))))
  await expect(readPdf(PDF, ports, { ...UNWATCHED, signal: controller.signal })).rejects.toBe(reason)
})

test.each([
  ['damaged', { name: 'InvalidPDFException' }],
  ['damaged', { name: 'UnknownErrorException', message: 'Bad (uncompressed) XRef entry' }],
  ['reader', { name: 'UnknownErrorException', message: 'Array buffer allocation failed' }],
  ['reader', { message: 'Worker was destroyed' }],
])('a PDF is refused as “%s” after %o', async (reason, fields) => {
  const ports = opening(() => Promise.reject(errorWith(fields)))
  await expect(readPdf(PDF, ports, UNWATCHED)).rejects.toMatchObject({ reason })
})

test.each([
  MISSING_CODE,
  errorWith({ syscall: 'open', code: 'EMFILE' }),
  new RangeError('Array buffer allocation failed'),
  new DOMException('The drive was unplugged', 'NotReadableError'),
])('no file is called damaged after a fault of the machine: %#', async (cause) => {
  await expect(refusing('damaged', () => Promise.reject(cause))).rejects.toMatchObject({
    reason: 'reader',
    cause,
  })
})

test('a drawing does not lose its pictures because their reader could not be loaded', async () => {
  const drawing = looseDrawing([], new Map([['photo', new Blob(['GIF89a'])]]))
  const readers = { picture: () => Promise.reject(MISSING_CODE) }
  await expect(withPreparedPictures(drawing, readers, UNWATCHED)).rejects.toBe(MISSING_CODE)
})
