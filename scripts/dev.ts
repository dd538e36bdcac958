// Vite serves the app with hot reloading, and passes the rest to a real server behind it.
import { pino } from 'pino'
import { createServer } from 'vite'
import { readOptions } from '../signaling/options'
import { startServer } from '../signaling/server'
import { startStun } from '../signaling/stun'

const options = readOptions(process.argv)
const { port, host = '127.0.0.1' } = options
const behind = await startServer(
  { ...options, host: '127.0.0.1', port: 0 },
  'app',
  pino({ level: options.logLevel }),
)
const target = `http://127.0.0.1:${behind.port}`
const vite = await createServer({
  server: {
    host,
    port,
    strictPort: true,
    proxy: {
      '^/(rooms/|doors/|server\\.json|healthz|metrics)': { target, ws: true, xfwd: host !== '127.0.0.1' },
    },
  },
})
await vite.listen()
await startStun(port, host)
vite.printUrls()
