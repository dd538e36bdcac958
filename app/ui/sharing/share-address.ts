import * as v from 'valibot'
import { ServerInfo } from '../../../signaling/protocol/server-info'

const PATIENCE_MILLISECONDS = 3000

/** Whether an address means "this computer" to whoever opens it. */
export function isLocalOnly(address: string): boolean {
  return /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(new URL(address).hostname)
}

/** Null if the server is away. */
export async function fetchServerInfo(): Promise<ServerInfo | null> {
  try {
    const response = await fetch('server.json', { signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) })
    return v.parse(ServerInfo, await response.json())
  } catch {
    return null
  }
}

/** The best address for other people's links. It is asked for each time, since laptops change networks. */
export const fetchShareAddress = async (): Promise<string> =>
  (await fetchServerInfo())?.shareUrl ?? location.href
