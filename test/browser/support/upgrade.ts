import { cp, readdir, readFile, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { test } from '@playwright/test'
import { TestServer } from '../../support/server'

/** A server with its own copy of the build, which can be swapped for a next version. */
export async function upgradableServer() {
  const folder = test.info().outputPath('dist')
  await cp('dist', folder, { recursive: true, filter: (path) => !/\.(gz|br)$/.test(path) })
  const server = new TestServer()
  server.command = join(folder, 'server/cli.js')
  await server.start()

  /** Every script gets a new name, as it would with a new hash, and the old ones are gone. */
  async function upgrade(): Promise<void> {
    await server.stop('SIGKILL')
    const app = join(folder, 'app')
    const scripts = (await readdir(join(app, 'assets'))).filter((name) => name.endsWith('.js'))
    const names = new RegExp(scripts.map((name) => name.replaceAll('.', '\\.')).join('|'), 'g')
    for (const path of ['index.html', 'sw.js', ...scripts.map((name) => `assets/${name}`)]) {
      const text = (await readFile(join(app, path), 'utf8')).replace(names, 'next-$&')
      await rm(join(app, path))
      await writeFile(join(app, path.replace(names, 'next-$&')), text.replace('"version":"', '$&next-'))
    }
    await server.start()
  }

  return { server, upgrade, [Symbol.asyncDispose]: async () => void (await server.stop('SIGKILL')) }
}
