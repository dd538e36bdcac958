import { mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { marked } from 'marked'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { openBoard } from '../../app/node/open-board'
import { newBoardAccess } from '../../app/core/access/keys'
import { linkTo } from '../../app/core/access/address'
import { meshboard, RunningCommand } from '../support/running-command'
import { COMMAND, TestServer } from '../support/server'
import { TeamOwner } from '../support/team-owner'
import { removeScratch, scratchFolder } from './scratch'
import { serve } from './serve'

const server = new TestServer()
beforeAll(() => server.start())
afterAll(() => server.stop('SIGKILL').then(removeScratch))

/** The code blocks under one of the manual's headings. */
function recipe(heading) {
  const tokens = marked.lexer(readFileSync('docs/guide/command-line.md', 'utf8'))
  const rest = tokens.slice(tokens.findIndex(({ type, text }) => type === 'heading' && text === heading) + 1)
  const section = rest.slice(
    0,
    rest.findIndex(({ type }) => type === 'heading'),
  )
  return section.filter(({ type }) => type === 'code').map(({ text }) => text)
}

/** A folder in which the package is installed, and a way to run a script there. */
function project() {
  const cwd = scratchFolder()
  mkdirSync(join(cwd, 'node_modules'))
  symlinkSync(resolve('.'), join(cwd, 'node_modules/meshboard'))
  async function run(script, env) {
    const preamble = `meshboard() { node "${COMMAND}" "$@"; }\n`
    const { status, stdout, stderr } = await new RunningCommand('sh', ['-ec', preamble + script], {
      cwd,
      env,
    }).ended
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
    return stdout
  }
  return { cwd, run }
}

async function boardWith(...texts) {
  const board = await openBoard(server.localUrl)
  board.add(texts.map((text) => ({ type: 'note', text })))
  await board.close()
  return board.links()
}

async function shapesAt(link) {
  const board = await openBoard(link)
  await board.close()
  return board.shapes()
}

test('the recipe for a diagram in CI makes a board and exports it', async () => {
  const [{ cwd, run }, [make, fetch]] = [project(), recipe('Export a diagram in CI')]
  const links = JSON.parse(await run(make, { SERVER: server.localUrl }))
  await run(fetch, { MESHBOARD_LINK: links.view })

  expect(Object.keys(links)).toEqual(['owner', 'edit', 'view'])
  expect(readFileSync(join(cwd, 'docs/architecture.svg'), 'utf8')).toMatch(/<svg.*Browser.*Database/s)
})

test('the recipe for a status wall keeps one note up to date, and its script ends by itself', async () => {
  const [{ cwd, run }, [script, commands]] = [project(), recipe('Update a status wall from a script')]
  const { edit, view } = await boardWith('Status')
  writeFileSync(join(cwd, 'wall.mjs'), script)
  await run(commands, { MESHBOARD_LINK: edit })

  expect((await shapesAt(view)).map(({ text }) => text)).toEqual(['Status', 'Build 413 is green'])
})

test('the recipe for a nightly backup writes a private file for the team and for each board', async () => {
  const [{ cwd, run }, [backUp]] = [project(), recipe('Back up a team every night')]
  const owner = await new TeamOwner(server.localUrl).start()
  await Promise.all([owner.makeBoard('Plan', 'Ship it'), owner.makeBoard('../Retro 4', 'Went well')])
  const { view } = owner.team.opened.sharing.links()
  await owner.stop()

  const listed = (await run(backUp, { MESHBOARD_LINK: view })).trim().split('\n')

  expect(listed.map((name) => name.replace(/-\w{10}\.zip$/, ''))).toEqual(['design', 'plan', 'retro-4'])
  // There are dated copies too, if the hour happens to turn.
  const names = readdirSync(join(cwd, 'backups')).filter((name) => name !== 'copies')
  expect(names.toSorted()).toEqual([...listed, 'keeper.json'].sort())
  const modes = ['', ...names].map((name) => statSync(join(cwd, 'backups', name)).mode & 0o777)
  expect(modes).toEqual([0o700, 0o600, 0o600, 0o600, 0o600])
})

test('import takes standard input, and succeeds once the server has the shapes', async () => {
  const { edit, view } = await boardWith('First')
  const setting = { env: { MESHBOARD_LINK: edit }, input: 'flowchart LR; A --> B' }
  const { status, stdout } = await meshboard(['import', '-', '-', '--json'], setting).ended

  expect([status, JSON.parse(stdout).shapes, (await shapesAt(view)).length]).toEqual([0, 3, 4])
})

test('each failure has its own code and words, none repeats a link, and nothing is written', async () => {
  const [cwd, strict] = [scratchFolder(), await serve('--access-code tulip --linger-minutes 0')]
  const { view, edit } = await boardWith('First')
  const owner = await openBoard(server.localUrl)
  const old = owner.links().edit
  await owner.resetLinks().finally(() => owner.close())
  const unknown = linkTo(
    newBoardAccess((length) => crypto.getRandomValues(new Uint8Array(length))).viewer,
    server.localUrl,
  )
  const cases = [
    [['export', old, '-o', 'a.svg'], 7, 'reset', /has been reset/],
    [['import', view, 'a.mmd'], 9, 'view-only', /view link/],
    [['import', edit, view], 3, 'file', /cannot be read/],
    [['new', '--server', strict.localUrl, '--access-code', 'rose'], 8, 'access-code', /code is wrong/],
    [['new', '--server', strict.localUrl, '--access-code', 'tulip'], 11, 'not-stored', /holds no boards/],
  ]

  const outcomes = await Promise.all(cases.map(([args]) => meshboard([...args, '--json'], { cwd }).ended))

  for (const [index, [, status, code, words]] of cases.entries()) {
    const { stdout, stderr, ...outcome } = outcomes[index]
    expect([outcome.status, JSON.parse(stdout).error.code, stderr]).toEqual([
      status,
      code,
      expect.stringMatching(words),
    ])
    expect(stdout + stderr).not.toMatch(/#\w{8}/)
  }
  expect(readdirSync(cwd)).toEqual([])
  // The time is up as soon as it has found nobody, however long that took.
  const limit = new AbortController()
  const onProgress = (step) => step.includes('someone') && limit.abort(new DOMException('', 'TimeoutError'))
  await expect(openBoard(unknown, { signal: limit.signal, onProgress })).rejects.toThrow(
    'Nobody has this board',
  )
})
