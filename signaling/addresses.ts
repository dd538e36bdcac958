import { BlockList, isIPv6 } from 'node:net'
import { networkInterfaces, type NetworkInterfaceInfo } from 'node:os'
import type { Options } from './options'

/** Bridges for containers and virtual machines, which other devices cannot reach. */
const VIRTUAL_INTERFACE = /^(docker|br-|veth|virbr|vmnet|vboxnet|vEthernet|utun|tun|tailscale|wg)/
const PRIVATE_ADDRESS = /^(10|192\.168|172\.(1[6-9]|2\d|3[01])|169\.254)\./

type Interfaces = ReturnType<typeof networkInterfaces>

export const isLoopback = (address: string): boolean => /^(localhost$|::1$|(::ffff:)?127\.)/.test(address)

export const listensEverywhere = (host?: string): host is undefined | '0.0.0.0' | '::' =>
  host === undefined || host === '0.0.0.0' || host === '::'

export const urlOf = (host: string, port: number, { tlsCert }: Pick<Options, 'tlsCert'>): string =>
  `${tlsCert ? 'https' : 'http'}://${isIPv6(host) ? `[${host}]` : host}:${port}/`

export function localUrl({ host, tlsCert }: Pick<Options, 'host' | 'tlsCert'>, port: number): string {
  return urlOf(listensEverywhere(host) ? 'localhost' : host, port, { tlsCert })
}

function outwardAddresses(interfaces: Interfaces): (NetworkInterfaceInfo & { name: string })[] {
  return Object.entries(interfaces)
    .flatMap(([name, all = []]) => all.map((info) => ({ ...info, name })))
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
}

/** The addresses at which other devices can reach the server, best first. Read afresh, since laptops change networks. */
export function reachableUrls(
  { host, publicUrl, tlsCert }: Pick<Options, 'host' | 'publicUrl' | 'tlsCert'>,
  port: number,
  interfaces = networkInterfaces(),
): string[] {
  if (publicUrl) return [publicUrl]
  if (!listensEverywhere(host)) return isLoopback(host) ? [] : [urlOf(host, port, { tlsCert })]
  const rank = ({ name, address }: { name: string; address: string }): number =>
    Number(VIRTUAL_INTERFACE.test(name)) * 2 + Number(address.startsWith('169.254.'))
  return outwardAddresses(interfaces)
    .sort((a, b) => rank(a) - rank(b))
    .map(({ address }) => urlOf(address, port, { tlsCert }))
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
