// The yardstick: ws passing each message, unread, to the others on its path and back to its sender.
import { WebSocketServer } from 'ws'

const rooms = new Map()
const server = new WebSocketServer({ host: '127.0.0.1', port: 0, backlog: 4096 })
server.on('listening', () => console.log(server.address().port))
server.on('connection', (socket, { url }) => {
  const room = rooms.get(url) ?? new Set()
  rooms.set(url, room.add(socket))
  socket.on('message', (data) => room.forEach((member) => member.send(data)))
  socket.on('close', () => room.delete(socket))
})
