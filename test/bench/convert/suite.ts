import { execFileSync } from 'node:child_process'
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { COMMAND } from '../../support/server'
import { installPeers } from '../install-peers'
import type { Suite } from '../suite'

const PACKAGE = fileURLToPath(new URL('peers/', import.meta.url))

/** Each converter's script and arguments. All run in Node, with no browser and no network. */
const CONVERTERS: Record<string, (from: string, to: string) => string[]> = {
  Meshboard: (from, to) => [COMMAND, 'convert', from, to],
  'excalidraw-export': (from, to) => [
    'node_modules/@moona3k/excalidraw-export/src/cli.js',
    from,
    '--svg',
    '-o',
    to,
  ],
  'excalidraw-cli': (from, to) => [
    'node_modules/@swiftlysingh/excalidraw-cli/dist/cli.js',
    'convert',
    from,
    '--format',
    'svg',
    '-o',
    to,
  ],
}

export const suite: Suite = {
  title: 'Converting a file',
  async measure({ runs, isSmoke, scene, folder, progress }) {
    installPeers(PACKAGE)
    const count = isSmoke ? 50 : 1000
    const from = join(folder, 'convert.excalidraw')
    const times = Object.fromEntries(Object.keys(CONVERTERS).map((name) => [name, [] as number[]]))
    for (let run = 1; run <= runs; run++) {
      progress(`Converting, run ${run}`)
      writeFileSync(from, JSON.stringify(scene(count, run)))
      for (const [name, commandFor] of Object.entries(CONVERTERS)) {
        const to = join(folder, `convert-${name}.svg`)
        rmSync(to, { force: true })
        const started = performance.now()
        execFileSync(process.execPath, commandFor(from, to), { cwd: PACKAGE, stdio: 'pipe' })
        times[name]!.push(performance.now() - started)
        const drawn = readFileSync(to, 'utf8').match(/<(path|text|rect|ellipse|polygon)\b/g)?.length ?? 0
        if (drawn < count) throw new Error(`${name} drew ${drawn} elements for ${count} shapes.`)
      }
    }
    const { Meshboard: meshboard = [], ...peers } = times
    const work = `Excalidraw to SVG, ${count.toLocaleString('en')} shapes, whole process`
    return [{ work, unit: 'ms', meshboard, peers, targets: [{ atMostShare: 0.5 }] }]
  },
}
