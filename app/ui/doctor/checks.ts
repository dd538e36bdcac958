import { PROTOCOL_VERSION } from '../../../signaling/protocol/limits'
import { PROBED_SOCKETS, type ServerInfo } from '../../../signaling/protocol/server-info'
import { t } from '../../core/language/translate'
import { fetchServerInfo, isLocalOnly } from '../sharing/share-address'
import { askStun, greetingAt, writeToStorage } from './probes'

export interface Finding {
  readonly grade: 'good' | 'warning' | 'fault'
  /** What was found, and what to do about it. */
  readonly text: string
}

const good = (text: string): Finding => ({ grade: 'good', text })
const warning = (text: string): Finding => ({ grade: 'warning', text })
const fault = (text: string): Finding => ({ grade: 'fault', text })

function checkAddress(info: ServerInfo | null): Finding {
  const here = new URL('.', location.href).href
  if (!info)
    return fault(
      t(
        'The server does not answer at {address}. Check that it is running, and that any proxy passes on every path.',
        { address: here },
      ),
    )
  const address = info.shareUrl ?? here
  if (isLocalOnly(address))
    return warning(
      t(
        'Links work on this computer only. Join a network and start the server without --host, or give it --public-url.',
      ),
    )
  if (info.proxy === 'untrusted')
    return warning(
      t(
        'The server does not trust its proxy, so all visitors share one address’s limits. Name the proxy with --trust-proxy.',
      ),
    )
  if (address !== here && !isLocalOnly(here))
    return warning(
      t('Shared links lead to {address}, which is not this address. If that is wrong, change --public-url.', {
        address,
      }),
    )
  return good(t('Shared links lead to {address}', { address }))
}

async function checkSockets(info: Promise<ServerInfo | null>): Promise<Finding> {
  const versions = await Promise.all(PROBED_SOCKETS.map(greetingAt))
  const address = versions.includes(null) && (await info)?.otherUrl
  if (address)
    return fault(
      t(
        'WebSockets do not get through at this address. Try {address}, which is the same server. A browser keeps separate boards for each address.',
        { address },
      ),
    )
  if (versions.includes(null))
    return fault(
      t(
        'WebSockets do not get through, so nobody can join. A proxy has to pass on the Upgrade and Connection headers for rooms/ and doors/.',
      ),
    )
  return versions.every((version) => version === PROTOCOL_VERSION)
    ? good(t('WebSockets reach the server.'))
    : fault(t('The server runs another version of Meshboard. Reload this page to connect.'))
}

async function checkUdp(info: ServerInfo | null): Promise<Finding> {
  if (typeof RTCPeerConnection !== 'function')
    return warning(t('This browser has direct connections (WebRTC) switched off.'))
  const port = location.port || (location.protocol === 'https:' ? '443' : '80')
  const urls = [`stun:${location.hostname}:${port}`, ...(info?.stunServers ?? [])]
  const outcomes = await Promise.all(urls.map((url) => askStun([{ urls: url }])))
  if (outcomes.includes('answered')) return good(t('UDP gets through, so people can connect directly.'))
  return outcomes.includes('silent')
    ? warning(
        t(
          'UDP port {port} does not answer, so more people will use the relay. Open it in the firewall, or name a STUN server with --ice-server.',
          { port },
        ),
      )
    : warning(
        t(
          'This browser has no address to offer, as on a network without a gateway. Everything works through the relay.',
        ),
      )
}

async function checkStorage(): Promise<Finding> {
  try {
    await writeToStorage()
  } catch {
    return fault(
      t(
        'This browser cannot store boards. Leave private browsing, allow site data for this address, or free some disk space.',
      ),
    )
  }
  return good(t('This browser can store boards. Clearing its site data deletes them, so keep a backup.'))
}

const checkEncryption = (): Finding =>
  isSecureContext
    ? good(t('This address is secure, so the app can be installed and can start offline.'))
    : warning(
        t(
          'This is plain http: fine on a network that you trust, but the app cannot start offline. For https use --tls-cert and --tls-key, or a proxy.',
        ),
      )

export function runChecks(): { title: string; finding: Promise<Finding> }[] {
  const info = fetchServerInfo()
  return [
    { title: t('Address'), finding: info.then(checkAddress) },
    { title: 'WebSocket', finding: checkSockets(info) },
    { title: 'UDP', finding: info.then(checkUdp) },
    { title: t('Storage'), finding: checkStorage() },
    { title: 'HTTPS', finding: Promise.resolve(checkEncryption()) },
  ]
}
