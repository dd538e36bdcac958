import { fork } from 'node:child_process'
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'
import { installPeers } from './install-peers'

/** Starts tldraw's own sync server. A room is any name, and is made when it is first used. */
export async function startTldrawSync() {
  const folder = fileURLToPath(new URL('peers/', import.meta.url))
  installPeers(folder)
  const server = fork(`${folder}tldraw-server.js`, { execArgv: [] })
  const [port] = await once(server, 'message', { signal: AbortSignal.timeout(60_000) })
  return {
    addressOf: (room: string) => `ws://127.0.0.1:${port}/${room}`,
    async add(room: string, records: object[]) {
      await fetch(`http://127.0.0.1:${port}/${room}`, { method: 'PUT', body: JSON.stringify(records) })
    },
    stop: () => server.kill(),
  }
}
