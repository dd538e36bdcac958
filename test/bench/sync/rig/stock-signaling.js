import { Server } from 'node:http'

// y-webrtc's own signaling server, held to a free port on loopback.
const { listen } = Server.prototype
Server.prototype.listen = function () {
  return listen.call(this, 0, '127.0.0.1', () => process.send(this.address().port))
}
process.on('disconnect', () => process.exit())
await import(new URL('../bin/server.js', import.meta.resolve('y-webrtc')).href)
