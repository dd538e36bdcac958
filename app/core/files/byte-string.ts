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

/** Never fetched: an address that is not data could lead anywhere. */
export function blobOfDataUrl(dataUrl: string): Blob | null {
  const header = /^data:[^,]{0,200},/.exec(dataUrl)?.[0]
  if (!header) return null
  const body = dataUrl.slice(header.length)
  try {
    return new Blob([header.endsWith(';base64,') ? bytesOfByteString(atob(body)) : decodeURIComponent(body)])
  } catch {
    return null
  }
}
