import { expect, test } from 'vitest'
import type { PeerStatus, Status } from '../../../app/core/sync/status'
import { explainPath, explainState } from '../../../app/ui/sharing/explanations'
import { peopleAmong } from '../../../app/ui/sharing/people'
import { isLocalOnly } from '../../../app/ui/sharing/share-address'
import { situationOf } from '../../../app/ui/sharing/situation'
import { stateName } from '../../../app/ui/sharing/wording'

const peer = (more: Partial<PeerStatus> = {}): PeerStatus => ({
  channel: 'tab',
  subject: 'device',
  role: 'editor',
  path: 'direct',
  obstacle: null,
  ...more,
})
const live: Status = {
  state: 'SYNCED',
  connection: { name: 'joined' },
  peers: [],
  copiesElsewhere: 0,
  hasBoard: true,
  dropped: 0,
  isPartial: false,
  download: null,
  isOutdated: false,
  lastReceipt: null,
}
const waiting: Status = {
  ...live,
  state: 'DISCONNECTED',
  connection: { name: 'waiting', trouble: 'lost', attempt: 1, retryAt: 0 },
}
const opening: Status = { ...live, state: 'CONNECTING', connection: { name: 'opening' } }

test('a live board and a first attempt to connect need no notice', () => {
  expect(situationOf(live, 'editor', false, 'offline')).toBeNull()
  expect(situationOf(opening, 'editor', false, null)).toBeNull()
})

test('an outage stays on screen through each attempt', () => {
  expect(situationOf(waiting, 'editor', false, null)).toBe('offline')
  expect(situationOf(opening, 'editor', false, 'offline')).toBe('offline')
})

test('nobody is said to have the board only once everyone has been asked', () => {
  const empty = { ...live, hasBoard: false }
  expect(situationOf({ ...empty, state: 'HANDSHAKING' }, 'viewer', false, null)).toBeNull()
  expect(situationOf({ ...empty, peers: [peer({ path: 'unreachable' })] }, 'viewer', false, null)).toBe(
    'unreachable',
  )
  expect(situationOf(empty, 'viewer', false, null)).toBe('nobody')
})

test('a device that lacks the board, or a part of it, is never called live', () => {
  const partial = { ...live, isPartial: true }
  const fetching: Status = { ...live, state: 'HANDSHAKING', hasBoard: false, download: 40 }
  expect([partial, fetching].map((status) => situationOf(status, 'viewer', false, 'nobody'))).toEqual([
    'partial',
    'fetching',
  ])
  expect([live, partial, { ...live, hasBoard: false }].map((status) => stateName(status, false))).toEqual([
    'Live',
    'Waiting…',
    'Waiting…',
  ])
})

test('a server of another version is not called unreachable', () => {
  const stopped: Status = { ...waiting, connection: { name: 'stopped', trouble: 'version' } }
  expect(situationOf(stopped, 'editor', false, 'offline')).toBe('version')
  expect(explainState(stopped, false)).toContain('Reload')
})

test('each reason for relaying has words of its own', () => {
  const obstacles = [
    'policy',
    'crowded',
    'unable-here',
    'unable-there',
    'stranded',
    'blocked',
    'silent',
  ] as const
  const explanations = obstacles.map((obstacle) => explainPath(peer({ path: 'relay', obstacle })))
  expect(new Set(explanations).size).toBe(obstacles.length)
  for (const explanation of explanations) expect(explanation).toContain('cannot read them')
})

test('a person with two tabs is listed once, at their higher role, and oneself not at all', () => {
  const profile = { name: 'Ada', color: 'red' }
  const tabs = [peer({ role: 'viewer', profile }), peer({ role: 'owner' }), peer({ subject: 'me' })]
  expect(peopleAmong(tabs, 'me')).toMatchObject([{ role: 'owner', profile }])
})

test('addresses that lead to the opener’s own computer are known as such', () => {
  const local = ['localhost:4444', 'app.localhost', '127.0.0.1', '127.8.0.1', '[::1]:80', '0.0.0.0']
  const shared = ['192.168.1.4', 'meshboard.local', 'localhost.example.org', '127.0.0.1.example.org']
  expect([...local, ...shared].filter((host) => isLocalOnly(`http://${host}/`))).toEqual(local)
})
