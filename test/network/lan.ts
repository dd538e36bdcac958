import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { onTestFinished } from 'vitest'
import { cleanEnvironment } from '../support/server'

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
}

/** Two machines joined by a cable, with no way out. */
export function lanOfTwo(...addresses: [string, string]): [Machine, Machine] {
  const [first, second] = [new Machine(), new Machine()]
  first.ip(`link add eth0 type veth peer name eth0 netns ${second.namespace}`)
  first.takeAddress(addresses[0])
  second.takeAddress(addresses[1])
  return [first, second]
}
