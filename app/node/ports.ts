import { passesIn } from '../core/access/passes'
import type { OpenOptions } from '../core/open-board'
import { memoryStore } from '../core/storage/memory-store'
import { measureText } from './files/measure'
import { nodeNetwork } from './network'

/** What `openBoard` needs in Node. Nothing is kept after the program ends. */
export function nodePorts(link: string, accessCode?: string): Omit<OpenOptions, 'profile'> {
  const store = memoryStore()
  const passes = passesIn(() => store.settings)
  passes.keepCode(accessCode || null)
  return { store, network: nodeNetwork(link, passes), measure: measureText, onError: console.error }
}
