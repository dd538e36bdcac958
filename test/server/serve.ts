import { onTestFinished } from 'vitest'
import { TestServer } from '../support/server'

/** A server that lasts as long as the test. */
export function serve(flags = '', environment: NodeJS.ProcessEnv = {}): Promise<TestServer> {
  const server = new TestServer(flags.split(' ').filter(Boolean), environment)
  onTestFinished(async () => void (await server.stop('SIGKILL')))
  return server.start()
}
