import { expect, test } from 'vitest'
import { lansOf, reachableUrls } from '../../../signaling/addresses'
import { defaultLocalName } from '../../../signaling/options'

const at = (address: string, internal = false) => [
  { address, cidr: `${address}/24`, family: 'IPv4' as const, internal, netmask: '255.255.255.0', mac: '' },
]
const laptop = {
  lo: at('127.0.0.1', true),
  docker0: at('172.17.0.1'),
  eth0: at('169.254.3.4'),
  wlan0: at('192.168.1.20'),
}

test('the Wi-Fi address is offered before a cable with no network and a container bridge', () => {
  expect(reachableUrls({}, 4444, laptop)).toEqual([
    'http://192.168.1.20:4444/',
    'http://169.254.3.4:4444/',
    'http://172.17.0.1:4444/',
  ])
  expect(reachableUrls({ host: 'fd00::2' }, 80, laptop)).toEqual(['http://[fd00::2]:80/'])
  expect(reachableUrls({ host: 'localhost' }, 80, laptop)).toEqual([])
})

test('a name is announced only on private networks that the server listens on', () => {
  expect(lansOf('127.0.0.1', laptop)).toEqual([])
  expect(lansOf('::', { eth0: at('203.0.113.5') })).toEqual([])
  const [lan, ...others] = lansOf('192.168.1.20', laptop)
  expect(others).toEqual([])
  expect(['192.168.1.77', '192.168.2.77'].map(lan!.includes)).toEqual([true, false])
})

test.each([
  ['Anas-MacBook.local', 'meshboard-anas-macbook.local'],
  ['anas-macbook.fritz.box', 'meshboard-anas-macbook.local'],
  ['ROOM_12 ', 'meshboard-room-12.local'],
])('the machine %s is announced as %s', (machine, name) => {
  expect(defaultLocalName(machine)).toBe(name)
})
