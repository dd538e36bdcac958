import { execSync } from 'node:child_process'
import { statSync } from 'node:fs'
import { join } from 'node:path'

/** Installs the programs that a folder's package.json lists, unless they are there. The project does not depend on them. */
export function installPeers(folder: string): void {
  const changedAt = (name: string) => statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0
  if (changedAt('node_modules/.package-lock.json') < changedAt('package.json'))
    execSync('npm ci --ignore-scripts --no-audit --no-fund --loglevel error', {
      cwd: folder,
      stdio: ['ignore', 2, 2],
    })
}
