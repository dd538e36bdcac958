import { verifyLen, writeAny, writeUint8, writeVarString, writeVarUint, type Encoder } from 'lib0/encoding'

/** The tags of lib0's format. */
const [STRING, FLOAT32, FLOAT64, LIST, OBJECT] = [119, 124, 123, 117, 118]
const LAST_ASCII = 0x7f
const float = new DataView(new ArrayBuffer(8))

function writeString(encoder: Encoder, text: string): void {
  const { length } = text
  // Up to this length, the length takes one byte.
  if (length > LAST_ASCII) return writeVarString(encoder, text)
  verifyLen(encoder, length + 1)
  const { cbuf, cpos } = encoder
  for (let at = 0; at < length; at++) {
    const code = text.charCodeAt(at)
    if (code > LAST_ASCII) return writeVarString(encoder, text)
    cbuf[cpos + 1 + at] = code
  }
  cbuf[cpos] = length
  encoder.cpos += length + 1
}

/** Writes the same bytes as lib0's `writeAny`. That copies each string twice, and makes a view for each fraction. */
export function writeValue(encoder: Encoder, value: unknown): void {
  if (typeof value === 'string') {
    writeUint8(encoder, STRING)
    writeString(encoder, value)
  } else if (typeof value === 'number' && value % 1) {
    const isShort = Math.fround(value) === value
    writeUint8(encoder, isShort ? FLOAT32 : FLOAT64)
    if (isShort) float.setFloat32(0, value)
    else float.setFloat64(0, value)
    for (let at = 0; at < (isShort ? 4 : 8); at++) writeUint8(encoder, float.getUint8(at))
  } else if (Array.isArray(value)) {
    writeUint8(encoder, LIST)
    writeVarUint(encoder, value.length)
    for (let at = 0; at < value.length; at++) writeValue(encoder, value[at])
  } else if (typeof value === 'object' && value && !(value instanceof Uint8Array)) {
    const [keys, values] = [Object.keys(value), Object.values(value)]
    writeUint8(encoder, OBJECT)
    writeVarUint(encoder, keys.length)
    for (let at = 0; at < keys.length; at++) {
      writeString(encoder, keys[at] as string)
      writeValue(encoder, values[at])
    }
  } else writeAny(encoder, value as never)
}
