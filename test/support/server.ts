import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'

export const COMMAND = fileURLToPath(new URL('../../dist/node/cli.js', import.meta.url))

/** The test browser resolves this name to loopback. Unlike localhost, it is not a secure context. */
export const LAN_HOST = 'board.test'

/** The environment, less any settings of the person who runs the tests. */
export const cleanEnvironment = (): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('MESHBOARD_')))

/** The built `meshboard` command, on a free loopback port. */
export class TestServer {
  port = 0
  command = COMMAND
  /** All that it has printed. */
  output = ''
  private child?: ReturnType<typeof spawn>
  private exited: Promise<unknown[]> = Promise.resolve([])

  constructor(
    private readonly flags: readonly string[] = [],
    private readonly environment: NodeJS.ProcessEnv = {},
  ) {}

  /** For a browser: plain http and not localhost, as on a LAN. */
  get url(): string {
    return `http://${LAN_HOST}:${this.port}/`
  }

  /** For Node, and for a browser that needs a secure context. */
  get localUrl(): string {
    return `http://127.0.0.1:${this.port}/`
  }

  /** The lifecycle log so far. */
  get log(): Record<string, unknown>[] {
    const lines = this.output.split('\n').slice(0, -1)
    return lines.filter((line) => line.startsWith('{')).map((line) => JSON.parse(line))
  }

  /** After a stop, it starts again on the same port. */
  async start(): Promise<this> {
    const flags = ['--host', '127.0.0.1', '--port', String(this.port), ...this.flags]
    const env = { ...cleanEnvironment(), ...this.environment }
    const child = (this.child = spawn(process.execPath, [this.command, ...flags], { env }))
    this.exited = once(child, 'close')
    const from = this.output.length
    this.port = await new Promise<number>((resolve, reject) => {
      for (const stream of [child.stdout, child.stderr]) {
        stream.setEncoding('utf8').on('data', (text: string) => {
          this.output += text
          const port = /On this machine: +\S+:(\d+)\//.exec(this.output.slice(from, from + 2000))?.[1]
          if (port) resolve(Number(port))
        })
      }
      child.on('close', () => reject(new Error(`The server did not start:\n${this.output}`)))
    })
    return this
  }

  /** Resolves with the exit code. */
  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<unknown> {
    this.child?.kill(signal)
    return (await this.exited)[0]
  }

  async metric(name: string): Promise<number> {
    const text = await (await fetch(`${this.localUrl}metrics`)).text()
    const line = text.split('\n').find((candidate) => candidate.startsWith(`${name} `))
    if (!line) throw new Error(`There is no metric ${name}.`)
    return Number(line.slice(name.length))
  }
}
