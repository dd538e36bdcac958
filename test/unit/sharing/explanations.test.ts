import { expect, test } from 'vitest'
import type { PeerStatus, Status } from '../../../app/core/sync/status'
import { explainPath, explainState } from '../../../app/ui/sharing/explanations'
import { describeHold, describeSolitude } from '../../../app/ui/sharing/hold-wording'
import { peopleAmong } from '../../../app/ui/sharing/people'
import { isLocalOnly } from '../../../app/ui/sharing/share-address'
import { situationOf } from '../../../app/ui/sharing/situation'
import { stateName } from '../../../app/ui/sharing/wording'

const DAY = 24 * 3600_000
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
  hold: { name: 'private' },
  picturesComing: 0,
  isInStep: true,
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

test('alone with nothing held, the status says when the board was last in step', () => {
  const alone = { ...live, isInStep: false }
  expect([stateName(alone, false), situationOf(alone, 'editor', false, null)]).toEqual(['Only you', 'alone'])
  const tuesday = new Date(2027, 0, 5, 14, 2).getTime()
  expect(describeSolitude(tuesday, tuesday + DAY)).toMatch(/^Only you. Last in step on Tuesday,? 2:02\sPM$/)
  expect(describeSolitude(tuesday, tuesday + 7 * DAY)).toBe('Only you. Last in step on January 5')
})

test.each([
  [{ name: 'held', milliseconds: 14 * DAY, missingPictures: 0 }, 'Opens without you until January 18'],
  [
    { name: 'held', milliseconds: 14 * DAY, missingPictures: 1 },
    'Opens without you until January 18, with 1 picture missing',
  ],
  [{ name: 'sending', pictures: 3 }, 'Sending 3 pictures…'],
  [{ name: 'too-large' }, 'Too large to hold: opens while someone is online'],
])('the Share dialog says what is true of %o', (hold, line) => {
  expect(describeHold({ ...live, hold }, false, new Date(2027, 0, 4).getTime())).toBe(line)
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
