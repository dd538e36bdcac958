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
const SOURCE_FILES = [
  'package.json',
  'package-lock.json',
  'vite.config.ts',
  'vite.server.config.ts',
  'vite.node.config.ts',
]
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
  // npm writes this list last, so an install that was cut short has none.
  const installed = JSON.parse(textOf('node_modules/.package-lock.json') ?? '{"packages":{}}').packages
  const wanted = JSON.parse(readFileSync('package-lock.json', 'utf8')).packages
  return Object.entries(wanted).every(
    ([path, { version, optional }]) => !path || optional || installed[path]?.version === version,
  )
}

/**
 * npm leaves out the bundler's native part, without an error, unless it suits the Node that installs it. So an
 * install that was made with another Node or for another processor can look whole, and be useless.
 * @type {() => boolean}
 */
const bundlerLoads = () =>
  spawnSync(process.execPath, ['--input-type=module', '--eval', 'import "vite"']).status === 0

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

/**
 * Reads `engines`, each part of which is `^VERSION` or `>=VERSION`.
 * @type {() => void}
 */
function checkNode() {
  const { node } = process.versions
  /** @type {string[]} */
  const parts = JSON.parse(readFileSync('package.json', 'utf8')).engines.node.split(' || ')
  const lines = parts.map((part) => ({ first: part.replace(/^\D+/, ''), isOpenEnded: part.startsWith('>=') }))
  const fits = lines.some(
    ({ first, isOpenEnded }) =>
      node.localeCompare(first, 'en', { numeric: true }) >= 0 &&
      (isOpenEnded || parseInt(node) === parseInt(first)),
  )
  if (fits) return
  const choices = lines.map(({ first, isOpenEnded }) =>
    isOpenEnded ? `${first} or later` : `${first} or a later ${parseInt(first)}`,
  )
  console.error(`Meshboard cannot be built with Node ${node}. Install one of these, then try again:`)
  for (const choice of choices) console.error(`  Node ${choice}`)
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
const fingerprint = fingerprintOfSources()
const isBuilt = textOf(BUILT_FROM) === fingerprint && existsSync('dist/app/index.html')
// A linked folder is someone else's, and `npm ci` would empty it.
const isLinked = lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink()
if (!isLinked && !(isInstalled() && (isBuilt || bundlerLoads()))) run(`${INSTALL} --include=dev`)
if (!isBuilt && !process.argv.includes('--no-build')) {
  run(`npm run ${HERE} --silent build`)
  writeFileSync(BUILT_FROM, fingerprint)
}
undoLinkToClone()
