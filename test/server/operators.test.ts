import { spawnSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { sealEnvelope } from '../../app/core/access/envelope'
import { accessFrom, newBoardAccess } from '../../app/core/access/keys'
import { Member } from '../support/member'
import { serve } from './serve'

const STANDING = [
  'board_id',
  'channel_id',
  'subject',
  'scope',
  'lease_state',
  'last_sequence',
  'close_reason',
]

test('each step of a lease is one log line, which holds no token, key or content', async () => {
  const server = await serve()
  const access = newBoardAccess(randomBytes)
  const member = await new Member(server, access).join()
  const content = Buffer.from('the plan for the quarter')
  member.send({ type: 'renew', token: (await member.askForToken())! })
  await member.publish(1, content)
  await server.stop()

  expect(server.log.map(({ event, lease_state }) => `${event} ${lease_state}`)).toEqual([
    'requested requested',
    'joined active',
    'renewed active',
    'accepted active',
    'draining draining',
    'closed closed',
  ])
  for (const line of server.log) expect(Object.keys(line)).toEqual(expect.arrayContaining(STANDING))
  expect(server.log.at(-1)).toMatchObject({
    board_id: access.room,
    channel_id: member.channel,
    subject: member.device.subject,
    scope: 'owner',
    last_sequence: 1,
    close_reason: 'shutdown',
  })

  // With flat values only, bytes could be there only as text.
  expect(server.log.flatMap(Object.values).filter((value) => value && typeof value === 'object')).toEqual([])
  const ranks = [access.viewer, access.editor!, access.owner!]
  const keys = ranks.flatMap(({ secret, signer }) => [secret, signer.publicKey])
  for (const secret of [content, access.contentKey, ...keys, ...member.tokens])
    for (const encoding of ['hex', 'base64', 'base64url', 'utf8'] as const)
      expect(server.output).not.toContain(Buffer.from(secret).subarray(0, 12).toString(encoding))
})

test('the log answers “was this operation applied?”', async () => {
  const server = await serve()
  const access = newBoardAccess(randomBytes)
  const editor = await new Member(server, accessFrom(access.editor!)).join()
  const viewer = await new Member(server, accessFrom(access.viewer)).join()
  for (const operation of [7, 7, 71]) await editor.publish(operation, randomBytes(200))
  await viewer.publish(7, randomBytes(200))
  await server.stop()

  // The search that docs/operating/monitoring.md gives.
  const fateOf = ({ channel }: Member, operation: number) =>
    server.log.filter((line) => line.channel_id === channel && line.operation === operation)

  expect(fateOf(editor, 7)).toMatchObject([
    { event: 'accepted', sequence: 1 },
    { event: 'duplicate', sequence: 1 },
  ])
  expect(fateOf(viewer, 7)).toMatchObject([{ level: 'warn', event: 'refused', reason: 'role' }])
  expect(fateOf(editor, 8)).toEqual([])
})

test('each metric counts what it names', async () => {
  const server = await serve('--max-linger-mb 1')
  const access = newBoardAccess(randomBytes)
  const author = await new Member(server, access).join()
  const { epoch } = author.welcome!
  await author.publish(1, randomBytes(300))
  const returner = await new Member(server, access).join(null, 1500)
  returner.send({ type: 'signal', to: author.channel, payload: randomBytes(1000) })
  returner.send({ type: 'presence', payload: randomBytes(20) })
  returner.send({ type: 'frame', to: author.channel, payload: randomBytes(1) })
  returner.send({ type: 'replay', cursor: { epoch, sequence: 1 } })
  const claim = { copy: null, after: 0, isWhole: true }
  const data = sealEnvelope(access, { kind: 'whole', update: randomBytes(846) }, randomBytes)
  for (const size of [2 ** 21, data.length])
    returner.send({ type: 'held-put', id: 1, claim, size, at: 0, data })
  while (await returner.askForToken());

  const expected = {
    rooms: 1,
    channels: 2,
    relay_bytes_total: 321,
    reconnect_duration_seconds_sum: 1.5,
    replay_size_bytes_sum: 300,
    sequence_gaps_total: 1,
    renewal_denials_total: 1,
    snapshots_over_budget_total: 1,
    held_boards: 1,
    held_bytes: 1000 + 512 + 8192,
  }
  for (const [name, value] of Object.entries(expected))
    expect(await server.metric(`meshboard_${name}`), name).toBe(value)
})

describe('alert rules', () => {
  test('name only metrics that the server has from the start', async () => {
    const server = await serve()
    const names = readFileSync('deploy/alerts.yml', 'utf8').match(/meshboard_\w+/g)!
    expect(await Promise.all(names.map((name) => server.metric(name)))).toEqual([0, 0, 0])
  })

  test('fire and clear in promtool', ({ skip }) => {
    const run = spawnSync('promtool', ['test', 'rules', 'test/server/alerts.promtool.yml'], {
      encoding: 'utf8',
    })
    skip(!!run.error && !process.env.CI, 'promtool, which comes with Prometheus, is not installed')
    expect(run.status, run.stdout + run.stderr).toBe(0)
  })
})
