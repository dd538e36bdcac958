import { randomBytes } from 'node:crypto'
import { createSocket } from 'node:dgram'
import { lookup } from 'node:dns/promises'
import { once } from 'node:events'
import { connect } from 'node:net'
import { WebSocket } from 'ws'
import { Greeting } from '../protocol/messages'
import { unpack } from '../protocol/wire'

export const patience = (milliseconds = 5000): { signal: AbortSignal } => ({
  signal: AbortSignal.timeout(milliseconds),
})

export const bareHost = ({ hostname }: URL): string => hostname.replace(/^\[|\]$/g, '')
export const portOf = ({ port, protocol }: URL): number => Number(port || (protocol === 'https:' ? 443 : 80))

/** What went wrong underneath, which `fetch` wraps. */
export function causeOf(error: unknown): string {
  const { code, message } = ((error as Error).cause ?? error) as NodeJS.ErrnoException
  return typeof code === 'string' && code !== 'ABORT_ERR' ? code : message
}

export async function isListening(url: URL): Promise<boolean> {
  const stream = connect(portOf(url), bareHost(url))
  return once(stream, 'connect', patience())
    .then(
      () => true,
      () => false,
    )
    .finally(() => stream.destroy())
}

/** The protocol version that a WebSocket is greeted with. */
export async function greetingAt(url: URL): Promise<number | undefined> {
  const socket = new WebSocket(url)
  try {
    const [data] = (await once(socket, 'message', patience())) as [Buffer]
    return unpack(Greeting, data)?.version
  } finally {
    socket.on('error', () => undefined).terminate()
  }
}

/** Sends a binding request, RFC 8489, and again if it is lost. */
export async function answersStun(host: string, port: number): Promise<boolean> {
  const found = await lookup(host, 4).catch(() => null)
  if (found?.family !== 4) return false
  const request = Buffer.concat([Buffer.from('000100002112a442', 'hex'), randomBytes(12)])
  const socket = createSocket('udp4')
  const ask = (): void => socket.send(request, () => undefined)
  let repeat: NodeJS.Timeout | undefined
  try {
    // Only a connected socket is told that nothing listens there.
    socket.connect(port, found.address)
    await once(socket, 'connect')
    repeat = setInterval(ask, 300)
    ask()
    const [answer] = (await once(socket, 'message', patience(1500))) as [Buffer]
    return answer.subarray(4, 20).equals(request.subarray(4))
  } catch {
    return false
  } finally {
    clearInterval(repeat)
    socket.close()
  }
}
