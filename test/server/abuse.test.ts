import { execFileSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { once } from 'node:events'
import { connect } from 'node:net'
import fc from 'fast-check'
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { WebSocket } from 'ws'
import { linkTo } from '../../app/core/access/address'
import { sealEnvelope } from '../../app/core/access/envelope'
import { newBoardAccess } from '../../app/core/access/keys'
import { LIMITS } from '../../signaling/protocol/limits'
import { pack } from '../../signaling/protocol/wire'
import { HeadlessMember } from '../support/headless-member'
import { Member } from '../support/member'
import { TestServer } from '../support/server'
import { closing, frameHead, frameOf, rawSocket, rawStream } from './raw'
import { lacks } from './scratch'

const MiB = 2 ** 20
const CAP_BYTES = 400 * MiB
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)))

describe.skipIf(lacks('prlimit'))('with the server’s memory capped by the system (needs prlimit)', () => {
  const server = new TestServer(['--max-buffer-mb', '32', '--max-linger-mb', '32'], {
    NODE_OPTIONS: '--max-old-space-size=96',
  })
  const pid = () => server.child.pid
  let [artists, strokes, pen] = [[], 0, undefined]
  let silent

  beforeAll(async () => {
    await server.start()
    execFileSync('prlimit', ['--pid', `${pid()}`, `--data=${CAP_BYTES}`])
    const link = linkTo(newBoardAccess(randomBytes).own, server.localUrl)
    artists = await times(2, () => new HeadlessMember(server, link, 'Artist').join())
    pen = setInterval(() => artists[strokes++ % 2].doc.getArray('strokes').push([strokes]), 50)
    // They wait for their deadline while the other tests run.
    const unfinished = ['', 'GET / HTTP/1.1\r\nHost: board.test\r\n'].map((text) => {
      const stream = connect(server.port, '127.0.0.1').on('error', () => {})
      return closing((stream.write(text), stream))
    })
    const mute = ['doors/111111', `rooms/${'m'.repeat(22)}`].map((path) =>
      once(new WebSocket(server.localUrl + path), 'close'),
    )
    silent = [...unfinished, ...mute]
  })

  // Whatever a test did, the room next door drew throughout on the connections that it began with.
  afterEach(async () => {
    const drawn = strokes
    await expect.poll(() => artists.every(({ doc }) => doc.getArray('strokes').length > drawn)).toBe(true)
    const channels = artists.map(({ session }) => session.channel)
    expect(
      server.log.filter((line) => channels.includes(line.channel_id) && line.event === 'draining'),
    ).toEqual([])
  })

  afterAll(async () => {
    clearInterval(pen)
    for (const artist of artists) void artist.leave()
    expect(await server.stop()).toBe(0)
  })

  async function join(access = newBoardAccess(randomBytes)) {
    const member = await new Member(server, access).join()
    onTestFinished(() => member.socket.terminate())
    return member
  }
  const write = (member, ...chunks) => chunks.forEach((chunk) => member.socket._socket.write(chunk))
  const closedAs = (members, reason) =>
    server.log.filter(
      (line) =>
        line.event === 'draining' &&
        line.close_reason === reason &&
        members.some(({ channel }) => channel === line.channel_id),
    ).length

  test.each([
    ['messages', frameOf(pack({ type: 'pong' }))],
    ['control frames', frameOf(new Uint8Array(), 0x8a)],
    ['requests for a replay', frameOf(pack({ type: 'replay', cursor: { epoch: 'old', sequence: 0 } }))],
    ['fragments', frameOf(Uint8Array.of(1), 0x00)],
  ])('floods of %s are cut off, with a reason', async (kind, frame) => {
    const members = await times(10, () => join())
    const flood = Buffer.alloc(frame.length * 300_000, frame)
    for (const member of members) write(member, kind === 'fragments' ? frameHead(0, 0x02) : '', flood)
    await expect.poll(() => closedAs(members, 'over-limit')).toBe(10)
  })

  test('a flood of changes is refused past its share', async () => {
    const member = await join()
    for (let operation = 0; operation < 3000; operation++)
      member.send({ type: 'publish', operation, envelope: Uint8Array.of(1) })
    expect(await member.next('refused')).toMatchObject({ reason: 'rate' })
  })

  test('strangers may not even begin a large message', async () => {
    const strangers = await times(50, (index) =>
      rawSocket(server, index % 2 ? '/doors/123456' : `/rooms/${'r'.repeat(22)}`),
    )
    const most = Buffer.concat([frameHead(4 * MiB), Buffer.alloc(4 * MiB - 1)])
    await Promise.all(strangers.map(({ stream }) => (stream.write(most), closing(stream))))
    const refused = () =>
      server.log.filter(
        (line) =>
          line.event === 'draining' && line.board_id === 'r'.repeat(22) && line.close_reason === 'over-limit',
      )
    await expect.poll(refused).toHaveLength(25)
  })

  test('members who never finish 1,200 MiB of messages are let go, though all arrive at once', async () => {
    const members = await times(300, () => join())
    const most = Buffer.alloc(4 * MiB - 1)
    server.child.kill('SIGSTOP')
    for (const member of members) write(member, frameHead(4 * MiB), most)
    server.child.kill('SIGCONT')
    await expect.poll(() => closedAs(members, 'busy')).toBeGreaterThan(290)
    // Close to the cap, it would be luck whether the garbage was collected in time.
    const peakKiB = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid()}/status`, 'utf8'))[1])
    expect(peakKiB * 1024).toBeLessThan(CAP_BYTES * 0.75)
  })

  test('rooms that would keep 120 MiB of relayed changes keep fewer', async () => {
    const envelope = Buffer.alloc(LIMITS.entryBytes)
    for (let room = 0; room < 120; room++) {
      const member = await join()
      for (let operation = 0; operation < 4; operation++)
        member.send({ type: 'publish', operation, envelope })
      member.send({ type: 'ping' })
      await Promise.race([member.next('pong'), closing(member.socket._socket)])
    }
    expect(await server.metric('meshboard_buffered_bytes')).toBeLessThanOrEqual(32 * MiB)
  })

  test('an address that offers 400 MiB to hold stays within the cap, and pushes out nobody else', async () => {
    const piece = Buffer.alloc(LIMITS.heldPieceBytes)
    const ask = async (member, message) => (member.send({ id: 1, ...message }), member.next('held-answer'))
    async function hold(address, pictureBytes, isFinished = true) {
      const access = newBoardAccess(randomBytes)
      const member = await new Member(server, access, { 'X-Forwarded-For': address }).join()
      onTestFinished(() => member.socket.terminate())
      const data = sealEnvelope(access, { kind: 'whole', update: new Uint8Array(2) }, randomBytes)
      const claim = { copy: null, after: 0, isWhole: true }
      await ask(member, { type: 'held-put', claim, size: data.length, at: 0, data })
      const put = { type: 'held-put', picture: 'picture', size: pictureBytes, data: piece }
      const { problem } = await ask(member, { ...put, at: 0 })
      if (!problem && isFinished) {
        for (let at = piece.length; at < pictureBytes; at += piece.length) member.send({ ...put, id: 2, at })
        await member.next('held-pictures')
      }
      return { member, problem }
    }

    const earlier = await hold('192.0.2.1', 5 * MiB)
    const refusals = []
    for (let board = 0; board < 100; board++)
      refusals.push((await hold('192.0.2.66', 4 * MiB, board % 2)).problem)
    const later = await hold('192.0.2.2', 6 * MiB)

    expect(refusals.filter((problem) => problem === 'full').length).toBeGreaterThan(80)
    expect([later.problem, (await hold('192.0.2.66', 200 * MiB)).problem]).toEqual([undefined, 'too-large'])
    expect(await server.metric('meshboard_held_bytes')).toBeLessThanOrEqual(32 * MiB)
    expect(await server.metric('meshboard_evictions_total')).toBeGreaterThan(0)
    for (const { member } of [earlier, later]) {
      member.send({ type: 'held-get', id: 3, item: 'picture', at: 0 })
      let answer
      do answer = await member.next('held-answer')
      while (answer.id !== 3)
      expect(answer.size).toBeGreaterThanOrEqual(5 * MiB)
    }
  })

  test('readers who have stopped are closed, and the writer carries on', async () => {
    const access = newBoardAccess(randomBytes)
    const [writer, ...readers] = await times(31, () => join(access))
    for (const { socket } of readers) socket.pause()
    const envelope = randomBytes(LIMITS.entryBytes)
    for (let operation = 1; closedAs(readers, 'busy') + closedAs(readers, 'too-slow') < 30; operation++)
      expect(await writer.publish(operation, envelope)).toMatchObject({ type: 'ack' })
  })

  test('a member cannot get a slow one thrown out by flooding it', async () => {
    const access = newBoardAccess(randomBytes)
    const [bully, friend, victim] = await times(3, () => join(access))
    victim.socket.pause()
    const payload = randomBytes(LIMITS.payloadBytes)
    for (let count = 0; count < 400; count++)
      for (const type of ['frame', 'presence'] as const) bully.send({ type, to: victim.channel, payload })
    await bully.publish(1, Uint8Array.of(1))
    friend.send({ type: 'signal', to: victim.channel, payload: Uint8Array.of(2) })
    await friend.publish(1, Uint8Array.of(2))

    victim.socket.resume()

    expect(await victim.next('signal', 'closed')).toMatchObject({ from: friend.channel })
  })

  test('any bytes after the handshake end only that connection', async () => {
    const frames = fc
      .tuple(fc.uint8Array({ maxLength: 200 }), fc.nat(255))
      .map(([payload, first]) => frameOf(payload, first))
    const samples = fc.sample(
      fc.array(fc.oneof(frames, fc.uint8Array({ size: 'medium' })), { minLength: 1 }),
      { seed: 1, numRuns: 300 },
    )
    await times(samples.length, async (index) => {
      const { stream } = await rawSocket(server, index % 2 ? '/doors/654321' : `/rooms/${'f'.repeat(22)}`)
      await closing(stream.end(Buffer.concat(samples[index])))
    })
    const ended = () =>
      server.log.filter((line) => line.event === 'closed' && line.board_id === 'f'.repeat(22))
    await expect.poll(ended).toHaveLength(150)
  })

  test('a member’s messages with any field replaced end only that connection', async () => {
    const cursor = { epoch: 'old', sequence: 0 }
    const bytes = Uint8Array.of(1)
    const sound = [
      { type: 'signal', to: 'x', payload: bytes },
      { type: 'presence', payload: bytes },
      { type: 'publish', operation: 1, envelope: bytes },
      { type: 'replay', cursor },
      { type: 'held-read', id: 1, copy: 'old', after: 0, state: 'x' },
      { type: 'held-get', id: 1, item: 1, at: 0 },
      {
        type: 'held-put',
        id: 1,
        claim: { copy: null, after: 0, isWhole: true },
        size: 1,
        at: 0,
        data: bytes,
      },
      { type: 'held-put', id: 1, picture: 'x', size: 1, at: 0, data: bytes },
      { type: 'held-forget', copy: 'old', after: 0, pictures: ['x'] },
      { type: 'held-switch', turn: 1 },
      { type: 'renew', token: bytes },
      {
        type: 'revoke',
        revocation: {
          chain: { keys: [new Uint8Array(32)], above: bytes },
          grants: [],
          signature: new Uint8Array(64),
        },
      },
      {
        type: 'prove',
        chain: { keys: [bytes], above: bytes },
        deviceKey: bytes,
        tab: 'x',
        roleSignature: bytes,
        deviceSignature: bytes,
      },
    ]
    const value = fc.oneof(
      fc.jsonValue({ maxDepth: 1 }),
      fc.uint8Array(),
      fc.double(),
      fc.constantFrom('__proto__', 2 ** 53, -1),
    )
    for (const [message, field, replacement] of fc.sample(
      fc.tuple(fc.constantFrom(...sound), fc.nat(), value),
      { seed: 1, numRuns: 100 },
    )) {
      const member = await join()
      const names = Object.keys(message).slice(1)
      member.send({ ...message, [names[field % names.length]]: replacement })
      member.send({ type: 'ping' })
      expect(await member.next('pong', 'closed')).toSatisfy(
        ({ type, reason }) => type === 'pong' || reason === 'invalid',
      )
    }
  })

  test('downloads that are piled up or abandoned leave no file open', async () => {
    const script = /assets\/[^"]+\.js/.exec(await (await fetch(server.localUrl)).text())![0]
    const request = `GET /${script} HTTP/1.1\r\nHost: board.test\r\n\r\n`
    await times(40, async (index) => {
      const stream = await rawStream(server)
      stream.write(request.repeat(index % 2 ? 3000 : 4))
      await new Promise((resolve) => stream.once('data', resolve).on('close', resolve))
      stream.resetAndDestroy()
    })
    const open = () => readdirSync(`/proc/${pid()}/fd`).map((fd) => readlinkSync(`/proc/${pid()}/fd/${fd}`))
    await expect.poll(() => open().filter((path) => path.includes('assets'))).toEqual([])
  })

  test('connections that say nothing, or half of something, are closed', async () => {
    await Promise.all(silent)
    await expect.poll(() => server.metric('meshboard_channels')).toBe(2)
  })
})
