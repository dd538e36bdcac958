import type { OpenOptions } from '../core/open-board'
import { memoryStore } from '../core/storage/memory-store'
import { measureText } from './files/measure'
import { nodeNetwork } from './network'

/** What `openBoard` needs in Node. Nothing is kept after the program ends. */
export function nodePorts(link: string): Omit<OpenOptions, 'profile'> {
  return { store: memoryStore(), network: nodeNetwork(link), measure: measureText, onError: console.error }
}
