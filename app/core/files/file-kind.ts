import { byteString } from './byte-string'
import { Refusal } from './refusal'

const HEAD_BYTES = 8192

/* eslint-disable no-control-regex -- These match bytes. */
const SIGNATURES = [
  ['application/zip', /^PK[\x03\x05]/],
  ['image/png', /^\x89PNG/],
  ['image/jpeg', /^\xff\xd8\xff/],
  ['image/gif', /^GIF8[79]a/],
  ['image/webp', /^RIFF.{4}WEBP/s],
  ['image/avif', /^.{4}ftypavi[fs]/s],
  ['image/heic', /^.{4}ftyp(he[iv][cxms]|m[is]f1)/s],
  ['image/bmp', /^BM.{4}\0{4}/s],
  ['image/x-icon', /^\0\0\x01\0/],
  ['application/json', /^(\xef\xbb\xbf)?\s*(\{\s*(["}]|$)|\[\s*([[\]{"]|$))/],
  [
    'application/vnd.jgraph.mxfile',
    /^(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?(<!--[^>]*>\s*)*<mx(file|GraphModel)\b/,
  ],
  ['image/svg+xml', /^(\xef\xbb\xbf)?\s*<(?!!doctype html|html)(.*<)?svg[\s>]/is],
  ['application/pdf', /^.{0,1024}%PDF-/s],
  ['text/markdown', /^excalidraw-plugin:|^#+ (Excalidraw Data|Text Elements|Drawing)\s*$/m],
] as const
/* eslint-enable no-control-regex */

/** JSON or SVG in UTF-16, once its zero bytes are gone. */
const WIDE_DRAWING = /^(\xff\xfe|\xfe\xff)\s*(\{\s*"|<\?xml|<svg|<mx)/

export type FileKind = (typeof SIGNATURES)[number][0] | 'unknown'

/** The pictures that a board holds. Any other is redrawn as one of these. */
export const BOARD_PICTURE_KINDS: readonly FileKind[] = ['image/png', 'image/jpeg', 'image/webp']

/** What a file is, by its first bytes: names and declared types are too often wrong. */
export async function kindOfFile(file: Blob): Promise<FileKind> {
  const head = byteString(new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer()))
  if (head === '') throw new Refusal('empty')
  if (WIDE_DRAWING.test(head.replaceAll('\0', ''))) throw new Refusal('encoding')
  return SIGNATURES.find(([, signature]) => signature.test(head))?.[0] ?? 'unknown'
}
