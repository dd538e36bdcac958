import type { OpenOptions } from '../core/open-board'
import { memoryStore } from '../core/storage/memory-store'
import { estimateWidth } from './estimate-width'
import { nodeNetwork } from './network'

/** What `openBoard` needs in Node. Nothing is kept after the program ends. */
export function nodePorts(link: string): Omit<OpenOptions, 'profile'> {
  return { store: memoryStore(), network: nodeNetwork(link), measure: estimateWidth, onError: console.error }
}
