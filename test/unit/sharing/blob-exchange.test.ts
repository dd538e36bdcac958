import { randomBytes } from 'node:crypto'
import fc from 'fast-check'
import { createNanoEvents } from 'nanoevents'
import { atom } from 'nanostores'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { blobHashOf, MAX_BLOB_BYTES } from '../../../app/core/access/blob-hash'
import { BlobExchange } from '../../../app/core/sync/pictures/exchange'
import type { PeerPath } from '../../../app/core/sync/pictures/fetcher'
import { BlobMessage } from '../../../app/core/sync/pictures/messages'
import { Pace } from '../../../app/core/sync/pictures/pace'
import { FRAME_BYTES } from '../../../app/core/sync/peers/frame'
import { systemClock } from '../../../signaling/platform/clock'
import { pack, unpack } from '../../../signaling/protocol/wire'

const members = new Map<string, Member>()

/** A member whose messages share one uplink, and wait in line for it. */
class Member {
  readonly blobs = new Map<string, Blob>()
  readonly status = atom<{ peers: PeerPath[] }>({ peers: [] })
  readonly inbox = createNanoEvents()
  readonly exchange = new BlobExchange(
    {
      has: async (hash) => this.blobs.has(hash),
      get: async (hash) => this.blobs.get(hash),
      put: async (hash, blob) => void this.blobs.set(hash, blob),
    },
    systemClock,
  )
  sentBytes = 0
  longestMessage = 0
  longestWait = 0
  isLost = () => false
  private freeAt = 0

  constructor(
    readonly channel: string,
    private readonly bytesPerMillisecond = 1000,
    private readonly latency = 5,
  ) {
    members.set(channel, this)
    this.exchange.use({
      status: this.status,
      extension: { send: this.send, onMessage: (listener) => this.inbox.on('message', listener) },
    })
  }

  readonly send = (to: string, data: Uint8Array) => {
    if (this.isLost()) return
    const now = performance.now()
    this.freeAt = Math.max(now, this.freeAt) + data.length / this.bytesPerMillisecond
    this.sentBytes += data.length
    this.longestMessage = Math.max(this.longestMessage, data.length)
    this.longestWait = Math.max(this.longestWait, this.freeAt - now)
    setTimeout(
      () => members.get(to)?.inbox.emit('message', this.channel, data),
      this.freeAt - now + this.latency,
    )
  }

  sees(peers: Member[], path: PeerPath['path'] = 'direct') {
    this.status.set({ peers: peers.map(({ channel }) => ({ channel, path })) })
  }

  has({ hash, blob }: Picture) {
    this.blobs.set(hash, blob)
    return this
  }
}

type Picture = ReturnType<typeof picture>

function picture(size: number, type = 'image/jpeg') {
  const bytes = randomBytes(size)
  return { hash: blobHashOf(bytes), blob: new Blob([bytes], { type }) }
}

async function until(isDone: () => boolean, limit = 120_000) {
  const start = performance.now()
  while (!isDone() && performance.now() - start < limit) await vi.advanceTimersByTimeAsync(20)
  expect(isDone()).toBe(true)
  return performance.now() - start
}

async function expectToGet(member: Member, { hash }: Picture, limit?: number) {
  let loaded: Blob | undefined
  void member.exchange.load(hash).then((blob) => (loaded = blob))
  const took = await until(() => !!loaded, limit)
  expect(blobHashOf(new Uint8Array(await loaded!.arrayBuffer()))).toBe(hash)
  expect(member.blobs.get(hash)).toBe(loaded)
  return took
}

beforeEach(() => void vi.useFakeTimers())

afterEach(async () => {
  for (const member of members.values()) member.exchange.stop()
  members.clear()
  await vi.advanceTimersByTimeAsync(1000)
  expect(vi.getTimerCount()).toBe(0)
  vi.useRealTimers()
})

test.each([1, 3000, 3001, 15_000, 1_000_000])(
  'a picture of %i bytes comes from the peer who has it',
  async (size) => {
    const photo = picture(size)
    const [me, without, holder] = [new Member('me'), new Member('without'), new Member('holder').has(photo)]
    me.sees([without, holder])

    await expectToGet(me, photo, 3000)

    expect(me.blobs.get(photo.hash)!.type).toBe('image/jpeg')
    expect(holder.longestMessage).toBeLessThan(FRAME_BYTES - 200)
  },
)

test('a transfer goes on from where it broke off, with another peer', async () => {
  const photo = picture(2_000_000)
  const [me, first, second] = [
    new Member('me'),
    new Member('first').has(photo),
    new Member('second').has(photo),
  ]
  me.sees([first])
  void me.exchange.load(photo.hash)
  await until(() => first.sentBytes > 1_500_000)

  me.sees([])
  await vi.advanceTimersByTimeAsync(60_000)
  me.sees([second], 'relay')

  await expectToGet(me, photo)
  expect(second.sentBytes).toBeLessThan(600_000)
})

test('a peer who falls silent is passed over', async () => {
  const photo = picture(500_000)
  const [me, asleep, awake] = [
    new Member('me'),
    new Member('asleep').has(photo),
    new Member('awake').has(photo),
  ]
  asleep.isLost = () => asleep.sentBytes > 200_000
  me.sees([asleep, awake])

  await expectToGet(me, photo, 6000)
  expect(awake.sentBytes).toBeLessThan(350_000)
})

test('bytes that do not match the hash are not kept, and not asked for twice', async () => {
  const photo = picture(100_000)
  const [me, wrong] = [new Member('me'), new Member('wrong').has({ ...picture(100_000), hash: photo.hash })]
  me.sees([wrong])
  void me.exchange.load(photo.hash)
  await vi.advanceTimersByTimeAsync(100_000)
  expect(me.blobs.size).toBe(0)
  expect(wrong.sentBytes).toBeLessThan(120_000)

  me.sees([wrong, new Member('right').has(photo)])
  await expectToGet(me, photo)
})

test('a wrong start from one peer is not held against the peer who finishes', async () => {
  const photo = picture(300_000)
  const [me, right] = [new Member('me'), new Member('right').has(photo)]
  const wrong = new Member('wrong').has({ ...picture(300_000), hash: photo.hash })
  wrong.isLost = () => wrong.sentBytes > 50_000
  me.sees([wrong, right])

  await expectToGet(me, photo)
})

test('a picture that nobody has holds up no other, and comes once somebody has it', async () => {
  const [late, early] = [picture(5000), picture(5000)]
  const [me, peer] = [new Member('me'), new Member('peer').has(early)]
  me.sees([peer])
  await me.exchange.keep(new Set([late.hash, early.hash]))
  await until(() => me.blobs.has(early.hash), 200)

  await vi.advanceTimersByTimeAsync(600_000)
  expect(me.sentBytes).toBeLessThan(5000)
  peer.has(late)
  await until(() => me.blobs.has(late.hash), 31_000)
})

test('a picture on screen overtakes those that are only being kept', async () => {
  const photos = Array.from({ length: 10 }, () => picture(100_000))
  const [me, peer] = [new Member('me'), new Member('peer')]
  for (const photo of photos) peer.has(photo)
  me.sees([peer])
  await me.exchange.keep(new Set(photos.map(({ hash }) => hash)))

  await expectToGet(me, photos[9]!)
  expect([...me.blobs.keys()].indexOf(photos[9]!.hash)).toBe(1)
  await until(() => me.blobs.size === 10)
})

test('a picture that an import brings ends the wait for it', async () => {
  const photo = picture(100)
  const me = new Member('me')
  const loading = me.exchange.load(photo.hash)
  await vi.advanceTimersByTimeAsync(1000)

  await me.has(photo).exchange.keep(new Set([photo.hash]))

  expect(await loading).toBe(photo.blob)
})

test.each([
  { megabits: 2, latency: 20, askers: 1 },
  { megabits: 10, latency: 40, askers: 4 },
  { megabits: 50, latency: 2, askers: 1 },
])(
  'at $megabits Mbit/s with $askers asking, the line stays short and busy',
  async ({ megabits, latency, askers }) => {
    const [size, speed] = [3_000_000, megabits * 125]
    const photo = picture(size)
    const holder = new Member('holder', speed, latency).has(photo)
    const others = Array.from({ length: askers }, (_, index) => new Member(`asker ${index}`, speed, latency))
    for (const other of others) {
      other.sees([holder])
      void other.exchange.load(photo.hash)
    }

    const took = await until(() => others.every((other) => other.blobs.has(photo.hash)))

    // Time here is simulated. A stroke would wait as long as the last piece in line.
    expect(holder.longestWait).toBeLessThan(100)
    expect(took).toBeLessThan((1.5 * size * askers) / speed)
  },
)

test('replies that are late now and then do not slow a transfer, but a standing line does', () => {
  const pace = new Pace()
  const { windowBytes: start } = pace
  for (let reply = 0; reply < 60; reply++) pace.arrived(pace.pieceBytes, reply % 3 ? 90 : 10)
  expect(pace.windowBytes).toBeGreaterThan(10 * start)

  for (let reply = 0; reply < 60; reply++) pace.arrived(pace.pieceBytes, 90)
  expect(pace.windowBytes).toBe(start)
})

test.each(['text/html', 'image/svg+xml'])('a peer cannot have a picture treated as %s', async (type) => {
  const photo = picture(100, type)
  const me = new Member('me')
  me.sees([new Member('peer').has(photo)])

  await expectToGet(me, photo)

  expect(me.blobs.get(photo.hash)!.type).toBe('image/png')
})

test('a piece of a blob over the limit is not a message', () => {
  const piece = { kind: 'piece', hash: 'a', at: 0, type: '', data: new Uint8Array(1) }
  expect(unpack(BlobMessage, pack({ ...piece, size: MAX_BLOB_BYTES }))).not.toBeNull()
  expect(unpack(BlobMessage, pack({ ...piece, size: MAX_BLOB_BYTES + 1 }))).toBeNull()
})

test('lost messages, changing paths and garbage only delay a picture', async () => {
  const number = fc.nat(20_000)
  const data = fc.uint8Array({ maxLength: 40 })
  const nonsense = fc.record({
    kind: fc.constantFrom('get', 'piece', 'lack'),
    at: number,
    length: number,
    size: number,
    data,
  })
  const event = fc.record({
    wait: fc.nat(300),
    path: fc.constantFrom('direct', 'relay', 'unreachable'),
    loses: fc.boolean(),
    nonsense,
    data,
  })
  await fc.assert(
    fc.asyncProperty(fc.array(event, { maxLength: 20 }), async (events) => {
      const photo = picture(200_000)
      const [me, holder, noisy] = [
        new Member('me'),
        new Member('holder', 200).has(photo),
        new Member('noisy'),
      ]
      void me.exchange.load(photo.hash)
      for (const { wait, path, loses, nonsense, data } of events) {
        me.sees([noisy, holder], path)
        holder.isLost = () => loses
        for (const to of ['me', 'holder']) {
          noisy.send(to, data)
          noisy.send(to, pack({ ...nonsense, hash: photo.hash, type: '' }))
        }
        await vi.advanceTimersByTimeAsync(wait)
      }
      holder.isLost = () => false
      me.sees([noisy, holder])

      await expectToGet(me, photo)
      for (const member of members.values()) member.exchange.stop()
    }),
    { seed: 5, numRuns: 40 },
  )
})

test('a peer who asks for every picture at once has one read at a time', async () => {
  const [rogue, holder] = [new Member('rogue'), new Member('holder')]
  const photos = Array.from({ length: 50 }, () => picture(100))
  const reads = photos.map((photo) => (holder.has(photo), vi.spyOn(photo.blob, 'arrayBuffer')))
  for (const { hash } of photos)
    holder.inbox.emit('message', rogue.channel, pack({ kind: 'get', hash, at: 0, length: 100 }))
  await until(() => holder.sentBytes > 0)
  expect(reads.filter(({ mock }) => mock.calls.length > 0)).toHaveLength(1)
})
