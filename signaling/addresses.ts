import { isIPv6 } from 'node:net'
import { networkInterfaces } from 'node:os'
import type { Options } from './options'

/** Bridges for containers and virtual machines, which other devices cannot reach. */
const VIRTUAL_INTERFACE = /^(docker|br-|veth|virbr|vmnet|vboxnet|vEthernet|utun|tun|tailscale)/

export const isLoopback = (address: string): boolean => /^(localhost$|::1$|(::ffff:)?127\.)/.test(address)

const listensEverywhere = (host?: string): host is undefined =>
  host === undefined || host === '0.0.0.0' || host === '::'
const urlOf = (host: string, port: number): string => `http://${isIPv6(host) ? `[${host}]` : host}:${port}/`

export function localUrl({ host }: Pick<Options, 'host'>, port: number): string {
  return urlOf(listensEverywhere(host) ? 'localhost' : host, port)
}

/** The addresses at which other devices can reach the server, best first. Read afresh, since laptops change networks. */
export function reachableUrls(
  { host, publicUrl }: Pick<Options, 'host' | 'publicUrl'>,
  port: number,
  interfaces = networkInterfaces(),
): string[] {
  if (publicUrl) return [publicUrl]
  if (!listensEverywhere(host)) return isLoopback(host) ? [] : [urlOf(host, port)]
  const rank = (name: string, address: string): number =>
    Number(VIRTUAL_INTERFACE.test(name)) * 2 + Number(address.startsWith('169.254.'))
  return Object.entries(interfaces)
    .flatMap(([name, all = []]) =>
      all
        .filter(({ family, internal }) => family === 'IPv4' && !internal)
        .map(({ address }) => ({ name, address })),
    )
    .sort((a, b) => rank(a.name, a.address) - rank(b.name, b.address))
    .map(({ address }) => urlOf(address, port))
}
