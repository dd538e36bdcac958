import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { InMemorySyncStorage, TLSocketRoom } from '@tldraw/sync-core'
import { WebSocketServer } from 'ws'

// tldraw's own sync server, on a free port on loopback. Each path is a room, and a PUT of records adds them to it.

const rooms = new Map()

function roomAt(path) {
  if (!rooms.has(path)) rooms.set(path, new TLSocketRoom({ storage: new InMemorySyncStorage() }))
  return rooms.get(path)
}

const server = createServer(async (request, reply) => {
  const records = await json(request)
  roomAt(request.url).storage.transaction((all) => records.forEach((record) => all.set(record.id, record)))
  reply.end()
})
new WebSocketServer({ server }).on('connection', (socket, { url }) => {
  const { pathname, searchParams } = new URL(url, 'ws://127.0.0.1')
  roomAt(pathname).handleSocketConnect({ sessionId: searchParams.get('sessionId'), socket })
})
server.listen(0, '127.0.0.1', () => process.send(server.address().port))
process.on('disconnect', () => process.exit())
