import { createSocket, type RemoteInfo, type Socket } from 'node:dgram'
import { once } from 'node:events'
import { listensEverywhere } from './addresses'

// RFC 8489, sections 5, 6.3 and 14.
const HEADER_BYTES = 20
const BINDING_REQUEST = 0x0001
const BINDING_SUCCESS = 0x0101
const BINDING_ERROR = 0x0111
const MAGIC_COOKIE = 0x2112a442
const XOR_MAPPED_ADDRESS = 0x0020
const ERROR_CODE = 0x0009
const UNKNOWN_ATTRIBUTES = 0x000a
/** An attribute below this type changes the question, so a server that does not know it has to say so. */
const FIRST_OPTIONAL = 0x8000
const IPV4 = 0x01

/** A room of twelve makes 132 requests at once, and may sit behind one address. */
const ANSWERS_PER_ADDRESS_PER_SECOND = 300
const MAX_ADDRESSES_PER_SECOND = 10_000

/** Null unless the attributes, each padded to four bytes, fill the message exactly. */
function attributeTypesOf(request: Buffer): number[] | null {
  const types: number[] = []
  let at = HEADER_BYTES
  for (; at + 4 <= request.length; at += 4 + Math.ceil(request.readUInt16BE(at + 2) / 4) * 4)
    types.push(request.readUInt16BE(at))
  return at === request.length ? types : null
}

/** A message of the request's transaction. Its attributes are given as 16-bit words. */
function replyTo(request: Buffer, type: number, words: readonly number[]): Buffer {
  const reply = Buffer.alloc(HEADER_BYTES + words.length * 2)
  request.copy(reply, 0, 0, HEADER_BYTES)
  reply.writeUInt16BE(type, 0)
  reply.writeUInt16BE(words.length * 2, 2)
  words.forEach((word, index) => reply.writeUInt16BE(word & 0xffff, HEADER_BYTES + index * 2))
  return reply
}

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
  const types = isBinding && port !== 0 && attributeTypesOf(request)
  if (!types) return null
  const unknown = types.find((type) => type < FIRST_OPTIONAL)
  // Error 420, with no phrase, so that no answer is more than 12 bytes longer than its request.
  if (unknown !== undefined)
    return replyTo(request, BINDING_ERROR, [
      ERROR_CODE,
      4,
      0,
      (4 << 8) | 20,
      UNKNOWN_ATTRIBUTES,
      2,
      unknown,
      0,
    ])
  const masked = Buffer.from(address.split('.').map(Number)).readInt32BE() ^ MAGIC_COOKIE
  const maskedPort = port ^ (MAGIC_COOKIE >>> 16)
  return replyTo(request, BINDING_SUCCESS, [XOR_MAPPED_ADDRESS, 8, IPV4, maskedPort, masked >>> 16, masked])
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
  // A datagram that cannot be read is no reason to end the process.
  socket.once('listening', () => socket.on('error', () => undefined))
  socket.bind(port, listensEverywhere(host) ? undefined : host === '::1' ? '127.0.0.1' : host)
  await once(socket, 'listening')
  return socket
}
