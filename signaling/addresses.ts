import { BlockList, isIPv6 } from 'node:net'
import { networkInterfaces, type NetworkInterfaceInfo } from 'node:os'
import { defaultRoutes } from './default-routes'
import type { Options } from './options'
import type { ShareAddress } from './protocol/server-info'

/** Adapters for containers, virtual machines and VPNs, which the other devices in a room cannot reach. */
const VIRTUAL_NAME =
  /^(docker|podman|br-|veth|virbr|lx[cd]br|vmnet|vboxnet|utun|tun|tap|wg|zt|feth|ppp)|vmware|virtualbox|tailscale|zerotier|vpn|wireguard|hamachi/i
/** Windows often calls them only "Ethernet 2". These are a tunnel's, OpenVPN's, VirtualBox's and VMware's. */
const VIRTUAL_MAC = /^(00:00:00:00:00:00|00:ff:|0a:00:27:|00:50:56:c0:)/i
const PRIVATE_ADDRESS = /^(10|192\.168|172\.(1[6-9]|2\d|3[01])|169\.254)\./

type Interfaces = ReturnType<typeof networkInterfaces>
type Adapter = NetworkInterfaceInfo & { name: string }

export const isLoopback = (address: string): boolean => /^(localhost$|::1$|(::ffff:)?127\.)/.test(address)

export const listensEverywhere = (host?: string): host is undefined | '0.0.0.0' | '::' =>
  host === undefined || host === '0.0.0.0' || host === '::'

export const urlOf = (host: string, port: number, { tlsCert }: Pick<Options, 'tlsCert'>): string =>
  `${tlsCert ? 'https' : 'http'}://${isIPv6(host) ? `[${host}]` : host}:${port}/`

export function localUrl({ host, tlsCert }: Pick<Options, 'host' | 'tlsCert'>, port: number): string {
  return urlOf(listensEverywhere(host) ? 'localhost' : host, port, { tlsCert })
}

function outwardAddresses(interfaces: Interfaces): Adapter[] {
  return Object.entries(interfaces)
    .flatMap(([name, all = []]) => all.map((info) => ({ ...info, name })))
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
}

/** A VPN may hold the default route, and a workshop's network may have none, so the route alone does not decide. */
function bestFirst(adapters: Adapter[], routes: readonly string[]): Adapter[] {
  const routeOf = ({ name, address }: Adapter): number =>
    routes.findIndex((route) => route === name || route === address)
  function rank(adapter: Adapter): number {
    const isVirtual = VIRTUAL_NAME.test(adapter.name) || VIRTUAL_MAC.test(adapter.mac)
    const isRouted = routeOf(adapter) >= 0
    if (isVirtual) return isRouted ? 2 : 4
    if (adapter.address.startsWith('169.254.')) return 3
    return isRouted ? 0 : 1
  }
  return adapters.sort((a, b) => rank(a) - rank(b) || routeOf(a) - routeOf(b))
}

/** The addresses at which other devices can reach the server, best first. Read afresh, since laptops change networks. */
export function reachableAddresses(
  { host, publicUrl, tlsCert }: Pick<Options, 'host' | 'publicUrl' | 'tlsCert'>,
  port: number,
  interfaces = networkInterfaces(),
  readRoutes = defaultRoutes,
): ShareAddress[] {
  if (publicUrl) return [{ url: publicUrl }]
  if (!listensEverywhere(host)) return isLoopback(host) ? [] : [{ url: urlOf(host, port, { tlsCert }) }]
  const adapters = outwardAddresses(interfaces)
  return bestFirst(adapters, adapters.length > 1 ? readRoutes() : []).map(({ name, address }) => ({
    url: urlOf(address, port, { tlsCert }),
    adapter: name,
  }))
}

export interface Lan {
  /** This machine's address on it. */
  readonly address: string
  includes(address: string): boolean
}

/** The private networks that a server bound to this address listens on. */
export function lansOf(bound: string, interfaces = networkInterfaces()): Lan[] {
  return outwardAddresses(interfaces)
    .filter(({ address }) => PRIVATE_ADDRESS.test(address) && (listensEverywhere(bound) || address === bound))
    .map(({ address, cidr }) => {
      const subnet = new BlockList()
      subnet.addSubnet(address, Number(cidr?.split('/')[1] ?? 32))
      return { address, includes: (other) => subnet.check(other) }
    })
}

/**
 * For a visitor on a LAN: the server's `.local` name if they came by its IP address, and the reverse. Some iPhones
 * open a socket to only one of the two. Nobody further away is told either.
 */
export function otherHostFor(
  visitor: { readonly address: string; readonly hostHeader: string },
  localName: string,
  lans: readonly Lan[],
): string | undefined {
  const lan = lans.find(({ includes }) => includes(visitor.address.replace(/^::ffff:/, '')))
  const asked = visitor.hostHeader.toLowerCase().replace(/:\d+$/, '')
  if (asked === localName) return lan?.address
  return asked === lan?.address ? localName : undefined
}
