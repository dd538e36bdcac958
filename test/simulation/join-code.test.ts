import { randomBytes } from 'node:crypto'
import { decode } from '@msgpack/msgpack'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { accessFrom, newBoardAccess } from '../../app/core/access/keys'
import { guestSide, hostSide } from '../../app/core/access/knock'
import { fragmentOf } from '../../app/core/access/link'
import { JoinCodeHost, MAX_KNOCKS_PER_CODE } from '../../app/core/sync/join-code/host'
import { knock } from '../../app/core/sync/join-code/guest'
import { codeIn, typedAddress } from '../../app/ui/join-code/typing'
import { JoinCodes } from '../../signaling/join-code/join-codes'
import { RATES } from '../../signaling/guard/limits'
import { Allowance } from '../../signaling/protocol/allowance'
import { CODE_MILLISECONDS } from '../../signaling/protocol/join-code'
import { MAX_WAITING_GUESTS } from '../../signaling/join-code/hosted-code'
import { pack } from '../../signaling/protocol/wire'
import { World } from './world'

/** The real server, host and guests on the fake network. Everyone shares one address. */
function hall(role = 'owner') {
  const world = new World()
  const { clock, network, random } = world
  const guesses = new Allowance(RATES.guessesPerAddress, clock)
  const restart = () => {
    network.crash()
    const joinCodes = new JoinCodes(clock, () => {})
    network.gateway = { connect: (socket, code) => joinCodes.connect(socket, code, { guesses }) }
    return joinCodes
  }
  const joinCodes = restart()
  const portsOf = (name) => ({
    clock,
    random,
    openCodeSocket: (code, events) => network.openSocket(name, undefined, code, events),
  })
  const host = new JoinCodeHost(portsOf('host'), () => accessFrom(world.access[role]))
  host.open()
  world.clock.advance(100)
  const { code } = host.state.get()
  function guest(name = 'Ana', typed = code) {
    const person = {}
    person.cancel = knock(portsOf(name), typed, { name, color: 'blue' }, (state) => (person.state = state))
    world.clock.advance(100)
    return person
  }
  function stranger(first) {
    const heard = []
    const socket = portsOf('stranger').openCodeSocket(code, {
      message: (data) => heard.push(decode(data)),
      closed() {},
    })
    const say = (message) => (socket.send(pack(message)), world.clock.advance(100), heard.at(-1))
    return { answer: say(first), say, close: socket.close }
  }
  return { world, joinCodes, host, code, guest, stranger, restart }
}

const otherThan = (code) => String((Number(code) + 1) % 1e6).padStart(6, '0')

test('a guest gets the link that the host chose, and the server sees neither that nor a name', () => {
  const { world, host, guest } = hall()
  const [ana, ben] = [guest('Anastasia'), guest('Benedict')]
  const knockers = host.knockers.get()
  expect(knockers.map(({ meeting }) => meeting.symbol)).toEqual([ana.state.symbol, ben.state.symbol])
  expect(ana.state.symbol).not.toEqual(ben.state.symbol)

  host.admit(knockers[0], 'editor')
  host.admit(knockers[1], 'viewer')
  world.clock.advance(100)

  const links = [world.access.editor, world.access.viewer].map(fragmentOf)
  expect([ana, ben].map(({ state }) => fragmentOf(state.grant))).toEqual(links)
  const overheard = Buffer.concat(world.network.overheard)
  for (const secret of [...links, world.access.editor.secret, 'Anastasia'])
    expect(overheard.includes(secret)).toBe(false)
})

test('a viewer can admit only viewers', () => {
  const { world, host, guest } = hall('viewer')
  const ana = guest()
  host.admit(host.knockers.get()[0], 'editor')
  world.clock.advance(100)
  expect(ana.state.grant.role).toBe('viewer')
})

test('someone in the middle shows each side another symbol, and cannot swap its key once it knows the host’s', () => {
  const name = pack('Ana')
  const guest = guestSide('123456', randomBytes)
  const seenByGuest = guest.reveal(hostSide('123456', guest.commitment, randomBytes).key, name)
  const [committed, swapped] = [guestSide('123456', randomBytes), guestSide('123456', randomBytes)]
  const host = hostSide('123456', committed.commitment, randomBytes)

  expect(host.accept(swapped.reveal(host.key, name).revelation)).toBeNull()
  const { meeting } = host.accept(committed.reveal(host.key, name).revelation)
  expect(meeting.symbol).not.toEqual(seenByGuest.meeting.symbol)
  expect(
    seenByGuest.meeting.open('link', meeting.seal('link', pack(fragmentOf(newBoardAccess(randomBytes).own)))),
  ).toBeNull()
})

test('symbols are four of 64 pictures', () => {
  const { random } = new World()
  const { key } = hostSide('123456', random(32), random)
  const symbols = Array.from(
    { length: 150 },
    () => guestSide('123456', random).reveal(key, pack('')).meeting.symbol,
  )
  expect(symbols.flat()).toHaveLength(600)
  expect(new Set(symbols.flat()).size).toBe(64)
})

test('knocking unseen for a symbol that suits wears the code out', () => {
  const { host, stranger } = hall()
  for (let tries = 0; tries < MAX_KNOCKS_PER_CODE; tries++)
    stranger({ type: 'knock', payload: randomBytes(32) }).close()
  expect(host.state.get().name).toBe('open')
  expect(stranger({ type: 'knock', payload: randomBytes(32) }).answer).toMatchObject({ type: 'closed' })
  expect(host.state.get()).toEqual({ name: 'closed', trouble: 'worn-out' })
})

test('a code expires for the host, for those who wait and for those who come later, and leaves nothing', () => {
  const { world, joinCodes, host, guest } = hall()
  const ana = guest()
  world.clock.advance(CODE_MILLISECONDS - 1000)
  expect(ana.state.name).toBe('waiting')
  world.clock.advance(2000)
  expect([host.state.get().trouble, ana.state.trouble, guest().state.trouble]).toEqual([
    'expired',
    'expired',
    'unknown',
  ])
  expect([joinCodes.size, world.network.sockets.size]).toEqual([0, 0])
})

test('a host that reloads keeps its code, the knocks that it has had, and its end', () => {
  const { world, host, guest } = hall()
  guest()
  world.clock.advance(CODE_MILLISECONDS / 2)
  const tenure = host.tenure.get()
  host.close()
  host.resume(tenure)
  world.clock.advance(100)
  expect([guest().state.name, host.tenure.get().knocks]).toEqual(['waiting', 2])
  world.clock.advance(CODE_MILLISECONDS / 2)
  expect(host.state.get().trouble).toBe('expired')
})

test('a full class behind one address gets in, typing mistakes and all', () => {
  const { host, code, guest } = hall()
  for (let pupil = 0; pupil < MAX_WAITING_GUESTS; pupil++) {
    if (pupil % 3 === 0) expect(guest('Typo', otherThan(code)).state.trouble).toBe('unknown')
    guest(`Pupil ${pupil}`)
  }
  expect(host.knockers.get()).toHaveLength(MAX_WAITING_GUESTS)
  expect(guest().state.trouble).toBe('full')
})

test('a guesser is told nothing, even of the right code, and asking to host counts as a guess', () => {
  const { world, guest, stranger } = hall()
  const probe = { type: 'host', claim: 'mine', milliseconds: 1, room: 'any' }
  const answers = Array.from({ length: 120 }, () => stranger(probe).answer.reason)
  expect(answers.filter((reason) => reason === 'taken').length).toBeLessThan(105)
  while (stranger(probe).answer.reason === 'guessing');
  expect(guest().state.trouble).toBe('guessing')
  world.clock.advance(3000)
  expect(guest().state.name).toBe('waiting')
})

test('a host keeps its code through a dead connection and a restart, and guests are told to knock again', () => {
  const { world, host, code, guest, restart } = hall()
  const ana = guest()
  restart()
  world.clock.advance(2000)
  expect(ana.state).toEqual({ name: 'ended', trouble: 'lost' })
  expect(host.state.get()).toMatchObject({ name: 'open', code })

  const ben = guest()
  const socket = [...world.network.sockets].find(({ name }) => name === 'host')
  socket.closesSilently = true
  host.line.end('lost')
  world.clock.advance(2000)
  expect(ben.state.trouble).toBe('host-left')
  expect(host.state.get()).toMatchObject({ name: 'open', code })
})

test('a guest who gives up leaves the list', () => {
  const { world, host, guest } = hall()
  guest().cancel()
  world.clock.advance(100)
  expect(host.knockers.get()).toEqual([])
})

test('whatever a stranger says, it is never listed and the code stays valid', () => {
  const { host, stranger } = hall()
  const payload = fc.oneof(fc.uint8Array({ maxLength: 600 }), fc.constant(new Uint8Array(32)))
  const remark = fc.record({
    type: fc.constantFrom('say', 'say', 'dismiss', 'knock'),
    guest: fc.nat(5),
    payload,
  })
  fc.assert(
    fc.property(payload, remark, remark, (first, ...remarks) => {
      const { say } = stranger({ type: 'knock', payload: first })
      expect(remarks.map(say).at(-1)).toMatchObject({ type: 'closed' })
    }),
    { seed: 1, numRuns: 150 },
  )
  expect([host.state.get().name, host.knockers.get()]).toEqual(['open', []])
})

test('codes and addresses are as people type them', () => {
  expect(['012 345', '012-345', '０１２３４５', '12345', '01234x'].map(codeIn)).toEqual([
    '012345',
    '012345',
    '012345',
    null,
    null,
  ])
  expect(
    ['http://10.0.0.2:4444/#e1', 'https://board.test/team/?kiosk', 'https://board.test:4444/'].map(
      (address) => typedAddress(address),
    ),
  ).toEqual(['10.0.0.2:4444/join', 'board.test/team/join', 'https://board.test:4444/join'])
})
