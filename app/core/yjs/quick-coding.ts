import { utf8TextDecoder } from 'lib0/string'
import * as Y from 'yjs'
import { writeValue } from './write-value'

const MAX_LENGTH = 16
const LAST_ASCII = 0x7f
/** Recent strings by a hash of their bytes. Field names and colours come again and again, and are then one string. */
const recent = new Array<string>(1024).fill('')

function decodeShort(bytes: Uint8Array): string | null {
  let [hash, bits] = [0, 0]
  for (let at = 0; at < bytes.length; at++) {
    hash = (hash * 31 + (bytes[at] ?? 0)) % recent.length
    bits |= bytes[at] ?? 0
  }
  if (bits > LAST_ASCII) return null
  const known = recent[hash] ?? ''
  let isKnown = known.length === bytes.length
  for (let at = 0; isKnown && at < bytes.length; at++) isKnown = known.charCodeAt(at) === bytes[at]
  return isKnown ? known : (recent[hash] = String.fromCharCode.apply(null, bytes as unknown as number[]))
}

/**
 * Gives Yjs quicker ways to write values and to read short ASCII. Nearly every string in a board is a name or an
 * id, and a call into the browser for each was half the time to encode or decode one.
 */
export function speedUpCoding(): void {
  Y.UpdateEncoderV1.prototype.writeAny = function (value: unknown) {
    writeValue(this.restEncoder, value)
  }
  const decoder = utf8TextDecoder
  if (!decoder) return
  decoder.decode = (bytes?: Parameters<InstanceType<typeof TextDecoder>['decode']>[0]) =>
    (bytes instanceof Uint8Array && bytes.length <= MAX_LENGTH ? decodeShort(bytes) : null) ??
    TextDecoder.prototype.decode.call(decoder, bytes)
}
