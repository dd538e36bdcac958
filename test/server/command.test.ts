import { spawn, spawnSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { expect, test } from 'vitest'
import { newBoardAccess } from '../../app/core/access/keys'
import manifest from '../../package.json'
import { Member } from '../support/member'
import { cleanEnvironment, COMMAND } from '../support/server'
import { serve } from './serve'

function run(flags: string[], environment = {}) {
  const env = { ...cleanEnvironment(), MESHBOARD_HOST: '127.0.0.1', MESHBOARD_PORT: '0', ...environment }
  return spawnSync(process.execPath, [COMMAND, ...flags], { env, encoding: 'utf8', timeout: 30_000 })
}

test('--version and --help answer and exit', () => {
  expect(run(['--version'])).toMatchObject({ status: 0, stdout: `${manifest.version}\n` })
  const { status, stdout } = run(['--help'])
  expect(status).toBe(0)
  for (const name of ['--port', '--public-url', '--relay', 'MESHBOARD_LEASE_SECONDS'])
    expect(stdout).toContain(name)
})

test.each([
  [['--prot', '9000'], {}, /unknown option '--prot'\s+\(Did you mean --port\?\)/],
  [['9000'], {}, /no such command. The commands are doctor, new/],
  [['--port', '70000'], {}, /--port.*from 0 to 65535/],
  [['--host', ''], {}, /--host.*Give an address/],
  [['--relay', 'sometimes'], {}, /auto, always, never/],
  [['--public-url', 'board.example.org'], {}, /Give a full address/],
  [['--ice-server', 'turn:board.test'], {}, /turn:USER:PASSWORD@HOST:PORT/],
  [['--ice-server', 'stun:board.test:3478?transport=udp'], {}, /Leave out “\?transport=udp”/],
  [['--access-code', ' '], {}, /--access-code.*from 1 to/],
  [[], { MESHBOARD_ACCESS_CODE: '' }, /MESHBOARD_ACCESS_CODE.*from 1 to/],
  [['--tls-cert', 'cert.pem'], {}, /--tls-cert and --tls-key together/],
  [['--trust-proxy', 'nginx'], {}, /--trust-proxy.*10\.0\.0\.0\/8/],
  [['--local-name', 'my board'], {}, /letters, digits and hyphens/],
  [[], { MESHBOARD_LEASE_SECONDS: '5m' }, /MESHBOARD_LEASE_SECONDS.*whole number/],
])('%j %j is refused with its cause', (flags, environment, message) => {
  expect(run(flags, environment)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) })
})

test('a port in use is named, and the server on it carries on', async () => {
  const server = await serve()
  expect(run(['--port', String(server.port)])).toMatchObject({
    status: 1,
    stderr: `Port ${server.port} is in use. Stop what is using it, or choose another with --port.\n`,
  })
  expect((await fetch(`${server.localUrl}healthz`)).status).toBe(200)
})

test('settings come from the environment, a flag wins, and an empty variable is unset', async () => {
  const server = await serve('--relay always --ice-server stun:board.test:1 --ice-server stun:board.test:2', {
    MESHBOARD_RELAY: 'never',
    MESHBOARD_LINGER_MINUTES: '5',
    MESHBOARD_LEASE_SECONDS: '',
  })
  const member = await new Member(server, newBoardAccess(randomBytes)).join()
  expect(member.welcome).toMatchObject({
    relay: 'always',
    held: { milliseconds: 300_000 },
    iceServers: ['stun:board.test:1', 'stun:board.test:2'],
  })
})

test('the banner gives the address to share, as text and as a QR code', async () => {
  const server = await serve('--public-url https://board.test/team')
  expect(server.output).toContain('For others:       https://board.test/team/\n')
  expect(server.output).toMatch(/[▀▄█ ]{25}/)
  expect(await (await fetch(`${server.localUrl}server.json`)).json()).toMatchObject({
    shareUrl: 'https://board.test/team/',
  })
})

test('on loopback, the banner says that nobody else can come, and announces no name', async () => {
  const { output } = await serve()
  expect(output).toContain('No other device can reach this address.')
  expect(output).not.toContain('.local')
})

test('SIGTERM delivers what was accepted, gives a reason and the final sequence, and exits cleanly', async () => {
  const server = await serve()
  const access = newBoardAccess(randomBytes)
  const [author, reader] = await Promise.all([
    new Member(server, access).join(),
    new Member(server, access).join(),
  ])
  reader.socket.pause()
  for (let operation = 1; operation <= 20; operation++) await author.publish(operation, randomBytes(200_000))

  const exit = server.stop('SIGTERM')
  expect(await author.next('closed')).toMatchObject({ reason: 'shutdown', finalSequence: 20 })
  reader.socket.resume()

  for (let sequence = 1; sequence <= 20; sequence++)
    expect(await reader.next('entries', 'closed')).toHaveProperty('first', sequence)
  expect(await reader.next('closed')).toMatchObject({ reason: 'shutdown', finalSequence: 20 })
  expect(await exit).toBe(0)
})

test('a log that nobody reads does not stall the server', async () => {
  const server = await serve()
  const member = await new Member(server, newBoardAccess(randomBytes)).join()
  server.child.stdout.pause()
  for (let operation = 1; operation <= 3000; operation++) await member.publish(operation, Uint8Array.of(1))
  expect(await server.metric('meshboard_channels')).toBe(1)
  server.child.stdout.resume()
  expect(await server.stop()).toBe(0)
})

test('a member who has stopped reading cannot hold up a shutdown', async () => {
  const server = await serve()
  const member = await new Member(server, newBoardAccess(randomBytes)).join()
  member.socket.pause()
  expect(await server.stop('SIGINT')).toBe(0)
  expect(server.log.at(-1)).toMatchObject({ event: 'closed', close_reason: 'shutdown' })
  member.socket.terminate()
})

test('npm start passes flags on, and stopping npm stops the server', async ({ skip }) => {
  skip(process.platform === 'win32', 'Windows has no SIGTERM')
  const npm = spawn('npm', ['start', '--', '--host', '127.0.0.1', '--port', '0'], { env: cleanEnvironment() })
  let output = ''
  npm.stdout.on('data', (text) => (output += text))
  await expect.poll(() => output).toContain('Meshboard is running.')
  const health = `${/http:\S+/.exec(output)![0]}healthz`
  expect((await fetch(health)).status).toBe(200)

  npm.kill('SIGTERM')

  // The output closes only when the server, which shares it, has gone too.
  await once(npm, 'close')
  await expect(fetch(health)).rejects.toThrow()
})
