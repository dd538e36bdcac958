import { atom } from 'nanostores'
import * as v from 'valibot'
import { ServerInfo, type ShareAddress } from '../../../signaling/protocol/server-info'
import { remember } from '../kit/remembered'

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

/** The address that the host picked in the invitation. It counts only while the server still has it. */
export const pickedAddress = atom('')
const readPickedAddress = remember('shareAddress', pickedAddress, v.string())

/** The address for other people's links, and what else it could be. Laptops change networks, so it is asked for each time. */
export async function fetchShareChoices(): Promise<{ address: string; choices: ShareAddress[] }> {
  const info = await fetchServerInfo()
  const choices = info?.shareChoices ?? []
  readPickedAddress()
  const picked = choices.find(({ url }) => url === pickedAddress.get())
  return { address: picked?.url ?? info?.shareUrl ?? location.href, choices }
}

export const fetchShareAddress = async (): Promise<string> => (await fetchShareChoices()).address
