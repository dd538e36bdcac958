#!/usr/bin/env node
import { fileURLToPath } from 'node:url'
import { banner } from './banner'
import { examine } from './doctor/checks'
import { createLog } from './log'
import { readOptions, type Options } from './options'
import { startServer } from './server'

function explain(error: NodeJS.ErrnoException, { port, host }: Options): string {
  if (error.code === 'EADDRINUSE')
    return `Port ${port} is in use. Stop what is using it, or choose another with --port.`
  if (error.code === 'EACCES')
    return `This user may not listen on port ${port}. Choose one above 1023 with --port.`
  if (error.code === 'EADDRNOTAVAIL' || error.syscall === 'getaddrinfo')
    return `${host} is not an address of this machine. Check --host.`
  return `Meshboard could not start: ${error.message}`
}

function onAskedToStop(stop: () => void): void {
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, stop)
  if (!['start', 'npx'].includes(process.env.npm_lifecycle_event ?? '')) return
  // npm passes a signal on to its shell, and Debian's dies without passing it further.
  const shell = process.ppid
  setInterval(() => process.ppid === shell || stop(), 250).unref()
}

async function serve(options: Options): Promise<void> {
  const log = createLog(options.logLevel)
  try {
    const server = await startServer(options, fileURLToPath(new URL('../app', import.meta.url)), log)
    let stopping: Promise<void> | undefined
    onAskedToStop(() => void (stopping ??= server.stop()))
    console.log(banner(options, server))
  } catch (error) {
    console.error(explain(error as NodeJS.ErrnoException, options))
    process.exitCode = 1
  }
}

async function diagnose(options: Options, address?: string): Promise<void> {
  for await (const [grade, title, text] of examine(options, address)) {
    console.log(`${grade.padEnd(9)}${title.padEnd(13)}${text}`)
    if (grade === 'fault') process.exitCode = 1
  }
}

const { doctor, ...options } = readOptions(process.argv)
await (doctor ? diagnose(options, doctor.address) : serve(options))
