// Installs and builds whatever is missing or stale. It runs before anything is installed, so it is plain JavaScript.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import {
  existsSync,
  lstatSync,
  cpSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

const SOURCE_FOLDERS = ['app', 'signaling', 'scripts']
const SOURCE_FILES = ['package.json', 'package-lock.json', 'vite.config.ts', 'vite.server.config.ts']
const BUILT_FROM = 'dist/built-from'
// An outer npm hands its own flags down, such as the --global of an install from git.
const HERE = '--global=false --location=project --dry-run=false --prefix .'
const INSTALL = `npm ci ${HERE} --ignore-scripts --no-audit --no-fund`

/** @type {(path: string) => string | undefined} */
const textOf = (path) => (existsSync(path) ? readFileSync(path, 'utf8') : undefined)

/** @type {(command: string, cwd?: string) => void} */
function run(command, cwd) {
  // Through the shell, because npm is a batch file on Windows.
  const { status } = spawnSync(command, { cwd, shell: true, stdio: 'inherit' })
  if (status === 0) return
  console.error(`\n“${command}” failed, for the reason above.`)
  process.exit(1)
}

/** @type {() => boolean} */
function isInstalled() {
  // A linked folder is someone else's, and `npm ci` would empty it.
  if (lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink()) return true
  // npm writes this list last, so an install that was cut short has none.
  const installed = JSON.parse(textOf('node_modules/.package-lock.json') ?? '{"packages":{}}').packages
  const wanted = JSON.parse(readFileSync('package-lock.json', 'utf8')).packages
  return Object.entries(wanted).every(
    ([path, { version, optional }]) => !path || optional || installed[path]?.version === version,
  )
}

/** @type {() => string} */
function fingerprintOfSources() {
  const paths = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path)),
  )
  const hash = createHash('sha256')
  for (const path of [...paths.sort(), ...SOURCE_FILES])
    if (statSync(path).isFile()) hash.update(path).update(readFileSync(path))
  return hash.digest('hex')
}

/** @type {() => void} */
function checkNode() {
  const needed = JSON.parse(readFileSync('package.json', 'utf8')).engines.node.replace('>=', '')
  if (process.versions.node.localeCompare(needed, 'en', { numeric: true }) >= 0) return
  console.error(`Meshboard needs Node ${needed} or later, and this is ${process.versions.node}.`)
  process.exit(1)
}

/**
 * For `npm install --global` from git, npm replaces the package's folder, dependencies and all, with a link to its
 * temporary clone. It then unpacks through the link and deletes the clone, leaving a command that leads nowhere.
 * @type {() => void}
 */
function undoLinkToClone() {
  if (!process.env._PACOTE_NO_PREPARE_) return
  const place = join(
    spawnSync('npm root --global', { shell: true, encoding: 'utf8' }).stdout.trim(),
    'meshboard',
  )
  if (!existsSync(place) || !lstatSync(place).isSymbolicLink() || realpathSync(place) !== realpathSync('.'))
    return
  unlinkSync(place)
  for (const file of ['package.json', 'package-lock.json']) cpSync(file, join(place, file))
  run(`${INSTALL} --omit=dev --include=prod`, place)
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)))
checkNode()
if (!isInstalled()) run(`${INSTALL} --include=dev`)
const fingerprint = fingerprintOfSources()
const isBuilt = textOf(BUILT_FROM) === fingerprint && existsSync('dist/app/index.html')
if (!isBuilt && !process.argv.includes('--no-build')) {
  run(`npm run ${HERE} --silent build`)
  writeFileSync(BUILT_FROM, fingerprint)
}
undoLinkToClone()
