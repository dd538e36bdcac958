import { execFile } from 'node:child_process'
import { onTestFinished } from 'vitest'
import { cleanEnvironment, COMMAND, TestServer } from '../support/server'

/** A server that lasts as long as the test. */
export function serve(flags = '', environment: NodeJS.ProcessEnv = {}): Promise<TestServer> {
  const server = new TestServer(flags.split(' ').filter(Boolean), environment)
  onTestFinished(async () => void (await server.stop('SIGKILL')))
  return server.start()
}

/** What `meshboard doctor` prints, and its exit code. */
export function doctor(
  flags: string,
  environment: NodeJS.ProcessEnv = {},
): Promise<{ status: unknown; report: string }> {
  const env = { ...cleanEnvironment(), MESHBOARD_HOST: '127.0.0.1', ...environment }
  return new Promise((resolve) =>
    execFile(process.execPath, [COMMAND, 'doctor', ...flags.split(' ')], { env }, (error, report) =>
      resolve({ status: error?.code ?? 0, report }),
    ),
  )
}
