import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cleanEnvironment, COMMAND } from './server'

interface Setting {
  readonly env?: NodeJS.ProcessEnv
  readonly cwd?: string
  readonly input?: string
}

/** A program that a test has started, and what it has printed so far. */
export class RunningCommand {
  stdout = ''
  stderr = ''
  /** Resolves when it has ended. */
  readonly ended: Promise<{ status: unknown; stdout: string; stderr: string }>
  private readonly child

  constructor(program: string, args: readonly string[], { env, cwd, input = '' }: Setting = {}) {
    this.child = spawn(program, args, { cwd, env: { ...cleanEnvironment(), ...env } })
    this.child.stdin.on('error', () => {}).end(input)
    for (const name of ['stdout', 'stderr'] as const)
      this.child[name].setEncoding('utf8').on('data', (text: string) => (this[name] += text))
    this.ended = once(this.child, 'close').then(([status]) => ({
      status,
      stdout: this.stdout,
      stderr: this.stderr,
    }))
  }

  get pid(): number {
    return this.child.pid!
  }

  stop(signal: NodeJS.Signals = 'SIGKILL') {
    this.child.kill(signal)
    return this.ended
  }
}

/** Starts the built `meshboard` command. */
export const meshboard = (args: readonly string[], setting?: Setting): RunningCommand =>
  new RunningCommand(process.execPath, [COMMAND, ...args], setting)
