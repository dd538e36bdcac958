import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, join } from 'node:path'
import { chromium, type Page } from '@playwright/test'
import { expect, onTestFinished, type TestContext } from 'vitest'
import { findChromium } from '../browser/support/chromium'
import { cleanEnvironment, COMMAND } from '../support/server'

const ip = (command: string) => execFileSync('ip', command.split(' '), { encoding: 'utf8' })
const newName = () => `meshboard-${randomBytes(4).toString('hex')}`

function canMakeNamespaces(): boolean {
  const name = newName()
  if (spawnSync('ip', ['netns', 'add', name]).status !== 0) return false
  ip(`netns delete ${name}`)
  return true
}

export const findProgram = (name: string) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path))

const PACKAGES = {
  nft: 'nftables',
  turnserver: 'coturn',
  turnutils_stunclient: 'coturn',
  vde_switch: 'vde-switch',
  wirefilter: 'vde-wirefilter',
  'firefox-esr': 'firefox-esr',
}

/** Skips a test that cannot make namespaces here, or lacks one of these programs. */
export function need({ skip }: TestContext, ...programs: (keyof typeof PACKAGES)[]): void {
  skip(!canMakeNamespaces(), 'network namespaces need Linux, iproute2 and root')
  for (const program of programs) skip(!findProgram(program), `install the ${PACKAGES[program]} package`)
}

/** A network namespace that lasts as long as the test, and so does all that runs in it. */
export class Machine {
  readonly namespace = newName()
  readonly folder = mkdtempSync(join(tmpdir(), 'meshboard-'))

  constructor() {
    ip(`netns add ${this.namespace}`)
    onTestFinished(() => {
      const pids = ip(`netns pids ${this.namespace}`).split('\n').filter(Boolean)
      if (pids.length > 0) spawnSync('sh', ['-c', `kill -9 ${pids.join(' ')}`])
      ip(`netns delete ${this.namespace}`)
      rmSync(this.folder, { recursive: true, maxRetries: 5 })
    })
    this.ip('link set lo up')
  }

  ip(command: string): void {
    ip(`-n ${this.namespace} ${command}`)
  }

  takeAddress(address: string, gateway?: string, device = 'eth0'): void {
    this.ip(`address flush dev ${device}`)
    this.ip(`address add ${address}/24 dev ${device}`)
    this.ip(`link set ${device} up`)
    if (gateway) this.ip(`route replace default via ${gateway}`)
  }

  /** Runs a program to its end, and gives what it printed. */
  call(...command: string[]): string {
    return execFileSync('ip', ['netns', 'exec', this.namespace, ...command], {
      encoding: 'utf8',
      timeout: 20_000,
    })
  }

  start(...command: string[]) {
    const child = spawn('ip', ['netns', 'exec', this.namespace, ...command], {
      env: { ...cleanEnvironment(), TMPDIR: this.folder },
    })
    const running = { output: '', exited: once(child, 'close'), stop: () => child.kill() }
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (running.output += text))
    return running
  }

  node(...args: string[]) {
    return this.start(process.execPath, ...args)
  }

  /** Drops what matches an nftables expression, as it arrives and without a word. Returns the way to stop that. */
  drop(match: string): () => void {
    const table = `inet ${newName()}`
    this.call(
      'nft',
      `table ${table} { chain in { type filter hook input priority 0; iif != lo ${match} drop; }; }`,
    )
    return () => void this.call('nft', `delete table ${table}`)
  }

  async serve(...flags: string[]) {
    const server = this.node(COMMAND, ...flags)
    await expect.poll(() => server.output).toContain('Meshboard is running.')
    return server
  }

  /** A browser as people have it, which hides its address behind an mDNS name. */
  async browse(): Promise<Page> {
    const executablePath = join(this.folder, 'chromium')
    const script = `#!/bin/sh\nexec ip netns exec ${this.namespace} '${findChromium()}' "$@"\n`
    writeFileSync(executablePath, script, { mode: 0o700 })
    const browser = await chromium.launch({ executablePath, args: ['--no-proxy-server'] })
    onTestFinished(() => browser.close())
    return browser.newPage()
  }
}
