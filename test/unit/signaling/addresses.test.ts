import { expect, test } from 'vitest'
import { lansOf, otherHostFor, reachableAddresses } from '../../../signaling/addresses'
import { routesInLinuxTable, routesInMacTable, routesInWindowsTable } from '../../../signaling/default-routes'
import { defaultLocalName } from '../../../signaling/options'

const at = (address: string, internal = false) => [
  { address, cidr: `${address}/24`, family: 'IPv4' as const, internal, netmask: '255.255.255.0', mac: '' },
]
const withMac = (address: string, mac: string) => [{ ...at(address)[0], mac }]
const reachableUrls = (options, port, interfaces, routes: string[] = []) =>
  reachableAddresses(options, port, interfaces, () => routes).map(({ url }) => url)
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

test.each([
  ['VMware Network Adapter VMnet8', '192.168.116.1', '00:50:56:c0:00:08'],
  ['VirtualBox Host-Only Network', '192.168.56.1', '0a:00:27:00:00:0c'],
  ['Ethernet 2', '192.168.56.1', '0a:00:27:00:00:0c'],
  ['Tailscale', '100.101.2.3', '00:00:00:00:00:00'],
  ['ZeroTier One [0123456789abcdef]', '10.147.17.5', 'c2:11:22:33:44:55'],
  ['OpenVPN Data Channel Offload', '10.8.0.6', '00:00:00:00:00:00'],
  ['LAN-Verbindung', '10.8.0.6', '00:ff:12:34:56:78'],
  ['vEthernet (WSL)', '172.20.0.1', '00:15:5d:01:02:03'],
])('on Windows, Wi-Fi comes before %s, whoever has the default route', (name, address, mac) => {
  const interfaces = { [name]: withMac(address, mac), WLAN: withMac('192.168.1.20', 'a4:c3:f0:01:02:03') }
  for (const routes of [[], ['192.168.1.20'], [address, '192.168.1.20'], [address]])
    expect(reachableUrls({}, 4444, interfaces, routes)[0]).toBe('http://192.168.1.20:4444/')
})

test('among adapters that look alike, the default route decides', () => {
  const interfaces = { 'Ethernet 3': at('10.1.0.2'), Ethernet: at('10.2.0.2'), 'Wi-Fi': at('10.3.0.2') }
  const ranked = reachableAddresses({}, 80, interfaces, () => ['10.3.0.2', 'Ethernet'])
  expect(ranked.map(({ adapter }) => adapter)).toEqual(['Wi-Fi', 'Ethernet', 'Ethernet 3'])
  const hyperV = { 'vEthernet (WSL)': at('172.20.0.1'), 'vEthernet (External)': at('10.3.0.2') }
  expect(reachableUrls({}, 80, hyperV, ['10.3.0.2'])[0]).toBe('http://10.3.0.2:80/')
})

test('default routes are read from the tables of a German Windows, Linux and macOS, best first', () => {
  const windows = [
    'Aktive Routen:',
    '     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik',
    '          0.0.0.0          0.0.0.0   25.255.255.254      10.147.17.5  10034',
    '          0.0.0.0          0.0.0.0      192.168.1.1     192.168.1.20     35',
    '          0.0.0.0          0.0.0.0   Auf Verbindung         10.9.0.2    281',
    '          0.0.0.0        128.0.0.0         10.8.0.5         10.8.0.6      3',
    'Ständige Routen:',
    '          0.0.0.0          0.0.0.0      192.168.5.1  Standard',
    '          0.0.0.0          0.0.0.0      192.168.6.1       1',
  ]
  expect(routesInWindowsTable(windows.join('\r\n'))).toEqual(['192.168.1.20', '10.9.0.2', '10.147.17.5'])
  const linux = [
    'Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT',
    'wlan0 00000000 0101A8C0 0003 0 0 600 00000000 0 0 0',
    'tun0 00000000 0500080A 0003 0 0 0 00000080 0 0 0',
    'eth0 00000000 0100000A 0003 0 0 100 00000000 0 0 0',
    'eth0 0000000A 00000000 0001 0 0 100 00FFFFFF 0 0 0',
  ]
  expect(routesInLinuxTable(linux.join('\n').replaceAll(' ', '\t'))).toEqual(['eth0', 'wlan0'])
  const mac = [
    'Destination        Gateway            Flags               Netif Expire',
    'default            192.168.1.1        UGScg                 en0       ',
    'default            link#22            UCSIg           bridge100      !',
    '127                127.0.0.1          UCS                   lo0       ',
  ]
  expect(routesInMacTable(mac.join('\n'))).toEqual(['en0'])
})

test('only a visitor on the LAN is told the server’s other address', () => {
  const other = (address: string, hostHeader: string) =>
    otherHostFor({ address, hostHeader }, 'board.local', lansOf('::', laptop))
  expect(other('::ffff:192.168.1.77', '192.168.1.20:4444')).toBe('board.local')
  expect(other('192.168.1.77', 'Board.local')).toBe('192.168.1.20')
  expect(other('192.168.1.77', 'board.test')).toBeUndefined()
  expect(other('203.0.113.5', 'board.local:4444')).toBeUndefined()
  expect(other('203.0.113.5', '192.168.1.20:4444')).toBeUndefined()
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
