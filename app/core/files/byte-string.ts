import { base64 } from '@scure/base'

/** Bytes as a string with one character for each. */
export const byteString = (bytes: Uint8Array): string => String.fromCharCode(...bytes)

export function bytesOfByteString(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length)
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at)
  return bytes
}

export async function dataUrlOf(content: Blob, type = content.type): Promise<string> {
  return `data:${type};base64,${base64.encode(new Uint8Array(await content.arrayBuffer()))}`
}
