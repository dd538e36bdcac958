import { once } from 'node:events'
import { connect, type Socket } from 'node:net'
import { onTestFinished } from 'vitest'

/** A TCP connection to the test's own server, from one of loopback's addresses. */
export async function rawStream({ port }: { port: number }, localAddress = '127.0.0.1'): Promise<Socket> {
  const stream = connect({ host: '127.0.0.1', port, localAddress }).on('error', () => stream.destroy())
  onTestFinished(() => void stream.destroy())
  await once(stream, 'connect')
  return stream
}

/** Asks for a WebSocket, and gives the status with the stream, which has been left unread. */
export async function rawSocket(
  server: { port: number },
  path: string,
  { forwardedFor = '', localAddress = '127.0.0.1' } = {},
) {
  const stream = await rawStream(server, localAddress)
  const headers = [
    `GET ${path} HTTP/1.1`,
    'Host: board.test',
    'Connection: Upgrade',
    'Upgrade: websocket',
    'Sec-WebSocket-Version: 13',
    `Sec-WebSocket-Key: ${'A'.repeat(22)}==`,
    ...(forwardedFor ? [`X-Forwarded-For: ${forwardedFor}`] : []),
  ]
  stream.write(`${headers.join('\r\n')}\r\n\r\n`)
  const [answer] = await once(stream, 'data')
  return { stream: stream.pause(), status: Number(String(answer).split(' ')[1]) }
}

/** The head of a client's frame. Its mask is zero, so the payload follows as it is. */
export function frameHead(length: number, firstByte = 0x82): Buffer {
  const head = Buffer.alloc(length < 126 ? 6 : 14)
  head.set([firstByte, 0x80 | (length < 126 ? length : 127)])
  if (length >= 126) head.writeUInt32BE(length, 6)
  return head
}

export const frameOf = (payload: Uint8Array, firstByte?: number): Buffer =>
  Buffer.concat([frameHead(payload.length, firstByte), payload])

export const closing = (stream: Socket): Promise<unknown> =>
  new Promise((resolve) => (stream.closed ? resolve(null) : stream.resume().on('close', resolve)))
