import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { createServer, type AddressInfo } from 'node:net'
import { join } from 'node:path'
import { setTimeout as delay } from 'node:timers/promises'
import { isListening } from '../../signaling/doctor/probes'
import { scratchFolder } from './scratch'

interface Setup {
  /** The ports of the test's servers, in the order that the example lists its own. */
  upstreams: number[]
  /** Without one it serves plain http. */
  certificate?: { cert: string; key: string }
  /** Makes a mistake that an operator might. */
  spoil?(config: string): string
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}

function forNginx(example: string, port: number, folder: string, { certificate }: Setup): string {
  const site = example
    .replace('listen 443 ssl', `listen 127.0.0.1:${port}${certificate ? ' ssl' : ''}`)
    .replace(/ssl_certificate .*/, certificate ? `ssl_certificate ${certificate.cert};` : '')
    .replace(/ssl_certificate_key .*/, certificate ? `ssl_certificate_key ${certificate.key};` : '')
  const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (kind) => `${kind}_temp_path ${folder}/${kind};`,
  )
  return `daemon off; master_process off; pid ${folder}/pid; events {} http { access_log off; ${paths.join(' ')}\n${site}}`
}

function forCaddy(example: string, site: string, port: number, { certificate }: Setup): string {
  const body = new RegExp(`^${site} \\{$([^]*?)^\\}`, 'm').exec(example)![1]
  const own = `bind 127.0.0.1\ntls ${certificate!.cert} ${certificate!.key}`
  return `{\nadmin off\nauto_https off\nocsp_stapling off\n}\nhttps://127.0.0.1:${port} {\n${own}${body}}\n`
}

/** Runs an example from deploy/, changing only its ports, name and certificate. A Caddy site is `Caddyfile#name`. */
export async function startProxy(example: string, setup: Setup) {
  const [file, site] = example.split('#')
  const [port, folder] = [await freePort(), scratchFolder()]
  const written = readFileSync(new URL(`../../deploy/${file}`, import.meta.url), 'utf8')
  const text = (setup.spoil?.(written) ?? written).replace(
    /127\.0\.0\.1:444(\d)/g,
    (_, digit) => `127.0.0.1:${setup.upstreams[digit - 1] ?? setup.upstreams[0]}`,
  )
  const config = join(folder, 'config')
  writeFileSync(config, site ? forCaddy(text, site, port, setup) : forNginx(text, port, folder, setup))
  const env = { ...process.env, HOME: folder, XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder }
  const child = site
    ? spawn('caddy', ['run', '--adapter', 'caddyfile', '--config', config], { env })
    : spawn('nginx', ['-e', 'stderr', '-p', folder, '-c', config])
  let output = ''
  child.stderr.on('data', (chunk) => (output += chunk))
  const closed = once(child, 'close')
  const origin = `${setup.certificate ? 'https' : 'http'}://127.0.0.1:${port}`
  while (!(await isListening(new URL(origin)))) {
    if (child.exitCode !== null) throw new Error(`The proxy did not start:\n${output}`)
    await delay(20)
  }
  return { port, origin, stop: async () => void (child.kill('SIGKILL'), await closed) }
}
