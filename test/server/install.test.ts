import { exec, spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { afterAll, describe, expect, onTestFinished, test } from 'vitest'
import { newBoardAccess } from '../../app/core/access/keys'
import manifest from '../../package.json'
import { Member } from '../support/member'
import { cleanEnvironment } from '../support/server'
import { removeScratch, scratchFolder } from './scratch'

afterAll(removeScratch)

/** As in a new terminal: without what `npm test` has put in the environment about this checkout. */
const env = Object.fromEntries(
  Object.entries(cleanEnvironment()).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_(local_)?prefix)|NODE_ENV$)/.test(name),
  ),
)
const run = async (command: string, cwd = '.') => (await promisify(exec)(command, { cwd, env })).stdout
const INSTALL = 'npm install --prefer-offline --no-audit --no-fund'

async function expectWorkingBoard(command: string, cwd: string): Promise<URL> {
  const child = spawn(command, ['--host', '127.0.0.1', '--port', '0'], { cwd, env })
  onTestFinished(() => void child.kill('SIGKILL'))
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text))
  await expect.poll(() => output).toContain('Meshboard is running.')
  const url = new URL(/http:\S+/.exec(output)![0])
  const files = [...(await (await fetch(url)).text()).matchAll(/(?:src|href)="(.+?)"/g)].map(
    ([, path]) => path,
  )
  expect(files.join()).toMatch(/assets.*\.js/)
  for (const path of files) expect((await fetch(new URL(path, url))).status).toBe(200)

  const access = newBoardAccess(randomBytes)
  const [ana, ben] = await Promise.all([1, 2].map(() => new Member(url, access).join()))
  await ana.publish(1, Uint8Array.of(7))
  expect([...(await ben.next('entries')).envelopes[0]]).toEqual([7])
  return url
}

/** The commands and the interface, with nothing but what was installed. */
async function expectWorkingScripts(server: URL, folder: string): Promise<void> {
  writeFileSync(join(folder, 'flow.mmd'), 'flowchart LR; Idea --> Board')
  const { edit, view } = JSON.parse(await run(`bin/meshboard new --server ${server} flow.mmd`, folder))
  await Promise.all([
    ...['svg', 'png', 'pdf'].map((format) =>
      run(`bin/meshboard export '${view}' -o board.${format}`, folder),
    ),
    run('bin/meshboard convert flow.mmd flow.svg', folder),
  ])
  const read = (name: string) => readFileSync(join(folder, name), 'latin1')
  for (const name of ['board.svg', 'flow.svg']) expect(read(name)).toMatch(/font\/woff2.*>Idea<.*>Board</s)
  expect([read('board.png').slice(1, 4), read('board.pdf').slice(1, 4)]).toEqual(['PNG', 'PDF'])

  // Beside the node_modules of a global install, a script finds the package by its name.
  const script = `import { openBoard } from 'meshboard'
    const board = await openBoard('${edit}')
    console.log(board.shapes().flatMap((shape) => shape.text ?? []).join())
    await board.close()`
  writeFileSync(join(folder, 'lib/script.mjs'), script)
  const tsc = `${resolve('node_modules/.bin/tsc')} --noEmit --strict --checkJs --module nodenext`
  const [output] = await Promise.all([
    run('node lib/script.mjs', folder),
    run(`${tsc} lib/script.mjs`, folder),
  ])
  expect(output).toBe('Idea,Board\n')
}

test('the package depends on exactly what the server and the commands import', () => {
  const code = ['dist/server', 'dist/node'].flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => name.endsWith('.js'))
      .map((name) => readFileSync(join(folder, name), 'utf8')),
  )
  const imports = [
    ...code
      .join('\n')
      .matchAll(/^(?:import .*|var \w+ = \(\) => require\S*?\()"((?:@[^/]+\/)?[^./"][^/"]*)[^"]*"\)?;$/gm),
  ]
  const packages = new Set(imports.map(([, name]) => name).filter((name) => !isBuiltin(name)))
  expect([...packages].sort()).toEqual(Object.keys(manifest.dependencies).sort())
})

describe.runIf(process.env.CI)(
  'installing (fetches packages, so only with CI=1)',
  { timeout: 300_000 },
  () => {
    test('the tarball holds only built files and examples, and gives the server, the commands and the interface', async () => {
      const folder = scratchFolder()
      const [{ filename, files }] = JSON.parse(
        await run(`npm pack --json --ignore-scripts --pack-destination "${folder}"`),
      )
      const shipped = /^(dist\/(app|node|server)\/|deploy\/|(package\.json|README\.md|LICENSE)$)/
      expect(files.map(({ path }) => path).filter((path) => !shipped.test(path))).toEqual([])

      await run(`${INSTALL} --global --prefix . ./${filename}`, folder)

      await expectWorkingScripts(await expectWorkingBoard(join(folder, 'bin/meshboard'), folder), folder)
    })

    test('a git URL builds itself, and gives a command that serves a board', async () => {
      const [repository, folder] = [scratchFolder(), scratchFolder()]
      for (const name of readdirSync('.').filter(
        (name) => !/^(\.git|node_modules|dist|test|test-results)$/.test(name),
      ))
        cpSync(name, join(repository, name), { recursive: true })
      await run(
        'git init -q && git add . && git -c user.name=Test -c user.email=test@board.test commit -qm Source',
        repository,
      )

      await run(`${INSTALL} --global --prefix "${folder}" git+${pathToFileURL(repository)}`, folder)
      expect(readdirSync(join(folder, 'lib/node_modules/meshboard/node_modules'))).not.toContain('vite')

      await expectWorkingBoard(join(folder, 'bin/meshboard'), folder)
    })
  },
)
