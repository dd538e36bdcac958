import { WebSocket } from 'ws'
import type { JoinCodePorts } from '../../app/core/sync/join-code/line'
import { knock, type KnockState } from '../../app/core/sync/join-code/guest'
import { systemClock } from '../../signaling/platform/clock'

/** The ports for join codes in Node, towards a port on this machine. */
export function joinCodePorts({ port }: { port: number }, headers = {}): JoinCodePorts {
  return {
    clock: systemClock,
    random: (length) => crypto.getRandomValues(new Uint8Array(length)),
    openCodeSocket(code, events) {
      const socket = new WebSocket(`ws://127.0.0.1:${port}/doors/${code}`, { headers })
      socket.on('message', events.message).on('close', events.closed)
      socket.on('error', () => socket.terminate())
      return { send: (data) => socket.send(data), close: () => socket.close() }
    },
  }
}

/** Resolves when the guest has been let in or turned away. */
export const knockAndWait = (ports: JoinCodePorts, code: string): Promise<KnockState> =>
  new Promise((resolve) =>
    knock(ports, code, { name: 'Guest', color: 'blue' }, (state) => {
      if (state.name === 'admitted' || state.name === 'ended') resolve(state)
    }),
  )
