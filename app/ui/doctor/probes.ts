import { deleteDB, openDB } from 'idb'
import { Greeting } from '../../../signaling/protocol/messages'
import { unpack } from '../../../signaling/protocol/wire'
import { socketTo } from '../../browser/network/socket'

const PATIENCE_MILLISECONDS = 5000

/** The protocol version that a socket is greeted with. Null if none comes. */
export function greetingAt(path: string): Promise<number | null> {
  return new Promise((resolve) => {
    const finish = (version: number | null): void => {
      socket.close()
      resolve(version)
    }
    const socket = socketTo(path, {
      message: (data) => finish(unpack(Greeting, data)?.version ?? null),
      closed: () => finish(null),
    })
    setTimeout(finish, PATIENCE_MILLISECONDS, null)
  })
}

/** Whether any of these STUN servers tells this browser its address. */
export async function askStun(iceServers: RTCIceServer[]): Promise<'answered' | 'silent' | 'no-address'> {
  const connection = new RTCPeerConnection({ iceServers })
  let hasAddress = false
  let hasFailed = false
  try {
    connection.createDataChannel('probe')
    return await new Promise((resolve, reject) => {
      connection.onicecandidateerror = () => (hasFailed = true)
      connection.onicecandidate = ({ candidate }) => {
        if (candidate?.type === 'srflx') resolve('answered')
        else if (candidate) hasAddress = true
        // A browser leaves out an answer that repeats an address that it has, and waits far longer for a missing one.
        else resolve(!hasAddress ? 'no-address' : hasFailed ? 'silent' : 'answered')
      }
      setTimeout(() => resolve(hasAddress ? 'silent' : 'no-address'), PATIENCE_MILLISECONDS)
      connection.setLocalDescription().catch(reject)
    })
  } finally {
    connection.close()
  }
}

/** Writes to a database of its own, and removes it. Rejects if the write does not complete. */
export async function writeToStorage(): Promise<void> {
  const database = await openDB('meshboard-doctor', 1, { upgrade: (made) => made.createObjectStore('probe') })
  try {
    await database.put('probe', crypto.getRandomValues(new Uint8Array(65_536)), 'probe')
  } finally {
    database.close()
    await deleteDB('meshboard-doctor')
  }
}
