import { PROBED_SOCKETS } from '../../../signaling/protocol/server-info'
import { greetingAt } from '../doctor/probes'
import { fetchServerInfo } from './share-address'

/**
 * The server's other address on the LAN, if it answers requests at this one but no socket gets through. Some iPhones
 * with iOS 26 open none to an IP address, while the `.local` name works.
 */
export async function findOtherAddress(): Promise<string | undefined> {
  const other = (await fetchServerInfo())?.otherUrl
  if (!other) return undefined
  const greetings = await Promise.all(PROBED_SOCKETS.map(greetingAt))
  return greetings.includes(null) ? other : undefined
}
