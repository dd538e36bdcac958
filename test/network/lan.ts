import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { chromium, type Page } from '@playwright/test'
import { expect, onTestFinished } from 'vitest'
import { findChromium } from '../browser/support/chromium'
import { cleanEnvironment, COMMAND } from '../support/server'

const ip = (command: string) => execFileSync('ip', command.split(' '))
const newName = () => `meshboard-${randomBytes(4).toString('hex')}`

export function canMakeNamespaces(): boolean {
  const name = newName()
  if (spawnSync('ip', ['netns', 'add', name]).status !== 0) return false
  ip(`netns delete ${name}`)
  return true
}

/** A network namespace that lasts as long as the test. */
export class Machine {
  readonly namespace = newName()

  constructor() {
    ip(`netns add ${this.namespace}`)
    onTestFinished(() => void ip(`netns delete ${this.namespace}`))
    this.ip('link set lo up')
  }

  ip(command: string): void {
    ip(`-n ${this.namespace} ${command}`)
  }

  takeAddress(address: string): void {
    this.ip('address flush dev eth0')
    this.ip(`address add ${address}/24 dev eth0`)
    this.ip('link set eth0 up')
  }

  /** Runs Node on this machine. */
  node(...args: string[]) {
    const child = spawn('ip', ['netns', 'exec', this.namespace, process.execPath, ...args], {
      env: cleanEnvironment(),
    })
    onTestFinished(() => void child.kill('SIGKILL'))
    const running = { output: '', exited: once(child, 'close'), stop: () => child.kill() }
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (running.output += text))
    return running
  }

  async serve(...flags: string[]) {
    const server = this.node(COMMAND, ...flags)
    await expect.poll(() => server.output).toContain('Meshboard is running.')
    return server
  }

  /** A browser as people have it, which hides its address behind an mDNS name. */
  async browse(): Promise<Page> {
    const folder = mkdtempSync(join(tmpdir(), 'meshboard-'))
    const executablePath = join(folder, 'chromium')
    const script = `#!/bin/sh\nexec ip netns exec ${this.namespace} '${findChromium()}' "$@"\n`
    writeFileSync(executablePath, script, { mode: 0o700 })
    const browser = await chromium.launch({ executablePath, args: ['--no-proxy-server'] })
    rmSync(folder, { recursive: true })
    onTestFinished(() => browser.close())
    return browser.newPage()
  }
}

/** Machines on a switch, with no way out. */
export function lanOf(addresses: readonly string[], { multicast = true } = {}): Machine[] {
  const hub = new Machine()
  hub.ip('link add name switch up type bridge mcast_snooping 0')
  return addresses.map((address, port) => {
    const machine = new Machine()
    hub.ip(`link add name port${port} up master switch type veth peer name eth0 netns ${machine.namespace}`)
    if (!multicast) hub.ip(`link set dev port${port} type bridge_slave mcast_flood off`)
    machine.takeAddress(address)
    return machine
  })
}
