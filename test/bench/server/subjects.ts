import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { cleanEnvironment, COMMAND } from '../../support/server'

export interface Subject {
  readonly port: number
  /** Now, and at its highest. */
  memory(): { resident: number; peak: number }
  cpuSeconds(): number
  stop(): Promise<unknown>
}

/** The figures come from Linux's /proc. The log is written as usual, and thrown away. */
async function launch(command: string[], announcement: RegExp): Promise<Subject> {
  const child = spawn(process.execPath, command, {
    env: cleanEnvironment(),
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const closed = once(child, 'close')
  const [output] = await once(child.stdout, 'data')
  child.stdout.resume()
  const about = (file: string) => readFileSync(`/proc/${child.pid}/${file}`, 'utf8')
  const megabytes = (name: string) =>
    (Number(new RegExp(`${name}:\\s+(\\d+)`).exec(about('status'))![1]) * 1024) / 1e6
  return {
    port: Number(announcement.exec(String(output))![1]),
    memory: () => ({ resident: megabytes('VmRSS'), peak: megabytes('VmHWM') }),
    cpuSeconds: () =>
      about('stat')
        .split(' ')
        .slice(13, 15)
        .reduce((total, ticks) => total + Number(ticks) / 100, 0),
    stop: () => (child.kill('SIGKILL'), closed),
  }
}

export const startMeshboard = () =>
  launch([COMMAND, '--host', '127.0.0.1', '--port', '0'], /127\.0\.0\.1:(\d+)/)
export const startBare = () => launch([fileURLToPath(new URL('bare.js', import.meta.url))], /(\d+)/)
