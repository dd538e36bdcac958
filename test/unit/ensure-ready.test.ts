import { spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { satisfies, subset } from 'semver'
import { afterAll, describe, expect, test } from 'vitest'
import lock from '../../package-lock.json'
import manifest from '../../package.json'
import { removeScratch, scratchFolder } from '../server/scratch'

afterAll(removeScratch)

/** Runs the script in a checkout that looks installed, with an npm that only says what it was asked. */
function ensureReady({ node = process.versions.node, bundler = '' }) {
  const folder = scratchFolder()
  const files = {
    'package.json': JSON.stringify(manifest),
    'package-lock.json': '{"packages":{}}',
    'node_modules/vite/index.js': bundler,
    'bin/npm': '#!/bin/sh\necho "npm $1"\n',
    'version.cjs': `Object.defineProperty(process.versions, 'node', { value: '${node}' })`,
  }
  for (const name of ['app', 'signaling', 'dist']) mkdirSync(join(folder, name))
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true })
    writeFileSync(join(folder, path), text, { mode: 0o700 })
  }
  for (const path of [
    'scripts/ensure-ready.js',
    'vite.config.ts',
    'vite.server.config.ts',
    'vite.node.config.ts',
  ])
    cpSync(path, join(folder, path))
  return spawnSync(process.execPath, ['--require', './version.cjs', 'scripts/ensure-ready.js'], {
    cwd: folder,
    env: { PATH: join(folder, 'bin') + delimiter + process.env.PATH },
    encoding: 'utf8',
  })
}

test('every Node that the package claims suits all that it installs', () => {
  // pdf.js is only bundled, and runs in the browser.
  const unsuited = Object.entries(lock.packages)
    .filter(([path, { engines }]) => engines?.node && !path.endsWith('/pdfjs-dist'))
    .filter(([, { engines }]) => !subset(manifest.engines.node, engines.node))
  expect(unsuited.map(([path, { engines }]) => `${path} needs ${engines.node}`)).toEqual([])
})

describe.skipIf(process.platform === 'win32')('npm start', () => {
  test.each([
    '18.20.4',
    '20.18.3',
    '20.19.0',
    '21.7.3',
    '22.0.0',
    '22.11.0',
    '22.13.0',
    '23.11.0',
    '24.0.0',
    '26.1.0',
  ])('on Node %s builds, or says which Node to get before it installs anything', (node) => {
    expect(ensureReady({ node })).toMatchObject(
      satisfies(node, manifest.engines.node)
        ? { status: 0, stdout: 'npm run\n' }
        : { status: 1, stdout: '', stderr: expect.stringContaining('Node 22.13.0 or a later 22') },
    )
  })

  test('replaces an install that another Node left without the bundler’s native part', () => {
    const bundler = 'throw new Error("Cannot find native binding.")'
    expect(ensureReady({ bundler })).toMatchObject({ status: 0, stdout: 'npm ci\nnpm run\n' })
  })
})
