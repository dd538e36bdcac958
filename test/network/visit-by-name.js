// Looks a `.local` name up from a port (5353 as a resident resolver does, 0 as a one-shot one does), then visits it.
import multicastDns from 'multicast-dns'
import { createSocket } from 'node:dgram'

const [name, ownAddress, port] = process.argv.slice(2)
const socket = createSocket({ type: 'udp4', reuseAddr: true }).bind(Number(port))
const mdns = multicastDns({ socket, interface: ownAddress, bind: false })

mdns.on('response', async ({ answers }) => {
  const record = answers.find((answer) => answer.type === 'A' && answer.name === name)
  if (!record) return
  if (record.ttl === 0) return console.log('withdrawn')
  const health = await fetch(`http://${record.data}:4444/healthz`).catch(() => null)
  console.log(`${record.data} answered ${health?.status}`)
})
setInterval(() => mdns.query(name.toUpperCase(), 'A'), 200)
