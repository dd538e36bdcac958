import { X509Certificate } from 'node:crypto'
import * as v from 'valibot'
import { isLoopback, localUrl, reachableAddresses } from '../addresses'
import type { Options } from '../options'
import { PROTOCOL_VERSION } from '../protocol/limits'
import { PROBED_SOCKETS, ServerInfo } from '../protocol/server-info'
import { readCertificate } from '../tls'
import { answersStun, bareHost, causeOf, greetingAt, isListening, patience, portOf } from './probes'

export type Finding = readonly [grade: 'ok' | 'note' | 'warning' | 'fault', title: string, text: string]

const DAY = 24 * 3600_000

function checkCertificate(tlsCert: string, tlsKey: string): Finding {
  try {
    const { validTo } = new X509Certificate(readCertificate({ tlsCert, tlsKey }).cert)
    const days = (Date.parse(validTo) - Date.now()) / DAY
    if (days > 14) return ['ok', 'Certificate', `It is good until ${validTo}.`]
    return [days < 0 ? 'fault' : 'warning', 'Certificate', `Its last day is ${validTo}. Renew it.`]
  } catch (error) {
    return ['fault', 'Certificate', (error as Error).message]
  }
}

function adviceFor(cause: string): string {
  if (/ENOTFOUND|EAI_AGAIN/.test(cause))
    return 'The name is not known here. Check its spelling and its DNS record.'
  if (/CERT|SIGNATURE/.test(cause))
    return 'Browsers will refuse its certificate too. It must be current, name this host, and come with its whole chain.'
  if (/SSL|UND_ERR_SOCKET/.test(cause)) return 'Check whether it should be http or https.'
  if (/^status 50[234]/.test(cause))
    return 'The proxy cannot reach Meshboard. Check that it is running, and on which port.'
  if (/^status|^not Meshboard/.test(cause))
    return 'Check the path, that a proxy takes any sub-path off, and that the server is of this version.'
  return 'Check that the server is running, and that the firewall lets its port through.'
}

async function fetchInfo(url: URL): Promise<{ info: ServerInfo; isProxied: boolean }> {
  const response = await fetch(new URL('server.json', url), patience())
  if (!response.ok) throw new Error(`status ${response.status}`)
  const parsed = v.safeParse(ServerInfo, await response.json().catch(() => null))
  if (!parsed.success) throw new Error('not Meshboard’s answer')
  // Meshboard sends neither header.
  return { info: parsed.output, isProxied: response.headers.has('server') || response.headers.has('via') }
}

function checkAddress(url: URL, { shareUrl }: ServerInfo): Finding {
  const isLocal = isLoopback(bareHost(url))
  if (!shareUrl && isLocal)
    return [
      'warning',
      'Address',
      `Only this machine can use ${url}. Join a network and leave out --host, or set --public-url.`,
    ]
  if (shareUrl && shareUrl !== url.href && !isLocal)
    return [
      'warning',
      'Address',
      `Shared links lead to ${shareUrl}, not ${url}. If that is wrong, change --public-url.`,
    ]
  return ['ok', 'Address', `${url} answers, and shared links lead to ${shareUrl ?? 'it'}.`]
}

function checkProxy({ proxy }: ServerInfo): Finding {
  if (proxy === 'trusted') return ['ok', 'Proxy', 'It names each visitor, and is believed.']
  return proxy === 'none'
    ? [
        'warning',
        'Proxy',
        'It sends no X-Forwarded-For, so visitors cannot be told apart and may read /metrics. Add that header.',
      ]
    : [
        'warning',
        'Proxy',
        'It is not believed, so all visitors share one address’s limits. Name it with --trust-proxy.',
      ]
}

async function checkSockets(url: URL): Promise<Finding> {
  try {
    const versions = await Promise.all(PROBED_SOCKETS.map((path) => greetingAt(new URL(path, url))))
    const other = versions.find((version) => version !== PROTOCOL_VERSION)
    return versions.every((version) => version === PROTOCOL_VERSION)
      ? ['ok', 'WebSocket', 'Rooms and join codes can be reached.']
      : [
          'fault',
          'WebSocket',
          `The server speaks protocol ${other}, and this command ${PROTOCOL_VERSION}. Restart the server.`,
        ]
  } catch (error) {
    return [
      'fault',
      'WebSocket',
      `It does not get through (${causeOf(error)}), so nobody can join. A proxy must use HTTP/1.1 and pass on Upgrade and Connection; see deploy/nginx.conf.`,
    ]
  }
}

async function checkUdp(url: URL, { stunServers }: ServerInfo): Promise<Finding> {
  const named = stunServers.flatMap((stun) => URL.parse(stun.replace(':', '://')) ?? [])
  const places = [
    [bareHost(url), portOf(url)] as const,
    ...named.map((stun) => [bareHost(stun), Number(stun.port || 3478)] as const),
  ]
  const answers = await Promise.all(places.map(([host, port]) => answersStun(host, port)))
  const answering = places.find((_, index) => answers[index])
  return answering
    ? ['ok', 'UDP', `STUN answers at ${answering.join(':')}.`]
    : [
        'warning',
        'UDP',
        `STUN does not answer on UDP port ${portOf(url)}, so more people will use the relay. Open that port, or name a STUN server with --ice-server.`,
      ]
}

/** Checks the server at an address, or else the one that these options describe. */
export async function* examine(options: Options, address?: string): AsyncGenerator<Finding> {
  const { port, tlsCert, tlsKey } = options
  const local = localUrl(options, port)
  if (tlsCert && tlsKey) yield checkCertificate(tlsCert, tlsKey)
  if (!address && !(await isListening(new URL(local))))
    return yield [
      'fault',
      'Server',
      `Nothing listens at ${local}. Start meshboard, and give the doctor the same flags or its address.`,
    ]

  const url = new URL(address ?? reachableAddresses(options, port)[0]?.url ?? local)
  const found = await fetchInfo(url).catch(causeOf)
  if (typeof found === 'string')
    return yield ['fault', 'Address', `${url} does not answer (${found}). ${adviceFor(found)}`]
  const { info, isProxied } = found
  yield checkAddress(url, info)
  if (isProxied || info.proxy !== 'none') yield checkProxy(info)
  yield await checkSockets(url)
  yield await checkUdp(url, info)
  if (url.protocol === 'http:' && !isLoopback(bareHost(url)))
    yield [
      'note',
      'HTTPS',
      'Plain http suits a network that you trust. Elsewhere use --tls-cert and --tls-key, or a proxy.',
    ]
  yield [
    'note',
    'Storage',
    `Boards are kept in browsers. Open ${url}doctor on a device to check its storage, and its way through the firewall.`,
  ]
}
