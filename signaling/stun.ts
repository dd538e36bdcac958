import { createSocket, type RemoteInfo, type Socket } from 'node:dgram'
import { once } from 'node:events'
import { listensEverywhere } from './addresses'

// RFC 8489, sections 5 and 14.2.
const HEADER_BYTES = 20
const BINDING_REQUEST = 0x0001
const BINDING_SUCCESS = 0x0101
const MAGIC_COOKIE = 0x2112a442
const XOR_MAPPED_ADDRESS = 0x0020
const IPV4 = 0x01

/** A room of twelve makes 132 requests at once, and may sit behind one address. */
const ANSWERS_PER_ADDRESS_PER_SECOND = 300
const MAX_ADDRESSES_PER_SECOND = 10_000

/** The answer to a binding request, which tells a browser its own address. Null for anything else. */
export function answerBinding(
  request: Buffer,
  { address, port }: Pick<RemoteInfo, 'address' | 'port'>,
): Buffer | null {
  const isBinding =
    request.length >= HEADER_BYTES &&
    request.readUInt16BE(0) === BINDING_REQUEST &&
    request.readUInt16BE(2) === request.length - HEADER_BYTES &&
    request.readUInt32BE(4) === MAGIC_COOKIE
  if (!isBinding || port === 0) return null
  const answer = Buffer.alloc(HEADER_BYTES + 12)
  request.copy(answer, 0, 0, HEADER_BYTES)
  answer.writeUInt16BE(BINDING_SUCCESS, 0)
  answer.writeUInt16BE(12, 2)
  answer.writeUInt16BE(XOR_MAPPED_ADDRESS, 20)
  answer.writeUInt16BE(8, 22)
  answer.writeUInt16BE(IPV4, 24)
  answer.writeUInt16BE(port ^ (MAGIC_COOKIE >>> 16), 26)
  answer.writeInt32BE(Buffer.from(address.split('.').map(Number)).readInt32BE() ^ MAGIC_COOKIE, 28)
  return answer
}

/** Browsers hide their LAN address behind an mDNS name that many networks block; STUN gives them one that works. */
export async function startStun(port: number, host: string): Promise<Socket> {
  const socket = createSocket('udp4')
  const answered = new Map<string, number>()
  let second = 0
  socket.on('message', (request, sender) => {
    const now = Math.floor(performance.now() / 1000)
    if (now !== second) answered.clear()
    second = now
    const count = answered.get(sender.address) ?? 0
    const answer = answerBinding(request, sender)
    if (!answer || count >= ANSWERS_PER_ADDRESS_PER_SECOND || answered.size >= MAX_ADDRESSES_PER_SECOND)
      return
    answered.set(sender.address, count + 1)
    // With a callback, a failed send is not an error event. The browser asks again.
    socket.send(answer, sender.port, sender.address, () => undefined)
  })
  socket.bind(port, listensEverywhere(host) ? undefined : host === '::1' ? '127.0.0.1' : host)
  await once(socket, 'listening')
  return socket
}
