import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { atom } from 'nanostores'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { openBoard as openInCore } from '../../app/core/open-board'
import { listVersions } from '../../app/core/storage/versions/versions'
import { announce } from '../../app/core/visits/announce'
import { drawSvg } from '../../app/node/keep/draw-svg'
import { Keeper } from '../../app/node/keep/keeper'
import { UnpackedBoard } from '../../app/node/keep/unpacked-board'
import { nodeWatchPorts } from '../../app/node/network'
import { openBoard } from '../../app/node/open-board'
import { nodePorts } from '../../app/node/ports'
import { RunningCommand } from '../support/running-command'
import { COMMAND } from '../support/server'
import { TeamOwner } from '../support/team-owner'
import { removeScratch, scratchFolder } from './scratch'
import { serve } from './serve'

afterAll(removeScratch)

const NOTE = { type: 'note', x: 0, y: 0, width: 200, height: 200 }

/** A keeper in this process. */
async function keep(link, folder, options?) {
  const warnings = []
  const keeper = await Keeper.start([link], {
    folder,
    name: 'Keeper',
    warn: (text) => warnings.push(text),
    ...options,
  })
  let isStopped = false
  const running = (async () => {
    while (!isStopped) await keeper.next({ attends: true })
  })().finally(() => keeper.stop())
  running.catch(() => {})
  const stop = () => ((isStopped = true), running.catch(() => {}))
  onTestFinished(stop)
  return { warnings, running, stop }
}

/** Someone who has made a board, and stays on it. */
async function author(base, text) {
  const opened = await openInCore(base, { ...nodePorts(base), profile: atom({ name: 'Ana', color: 'blue' }) })
  const add = (words) => opened.board.edit((edit) => edit.add([{ ...NOTE, text: words }]))
  add(text)
  opened.sharing.markShared()
  opened.sharing.start()
  const stopAnnouncing = announce(opened, nodeWatchPorts(base))
  const leave = () => (stopAnnouncing(), opened.close())
  onTestFinished(leave)
  const status = () => opened.sharing.status.get()
  const untilSaved = () =>
    expect.poll(() => [status().peers.length, status().copiesElsewhere]).toEqual([1, 1])
  return { ...opened, add, leave, status, untilSaved }
}

/** There are dated copies too, if the hour happens to turn, and a lock while the keeper runs. */
const filesIn = (folder) =>
  readdirSync(folder)
    .filter((name) => name !== 'copies' && !name.endsWith('.lock'))
    .sort()
const backupsIn = (folder) => filesIn(folder).filter((name) => name.endsWith('.zip'))

async function textsIn(path) {
  return (await (await UnpackedBoard.read(path)).board()).all().map(({ text }) => text)
}

const contentsOf = (folder) => Promise.all(backupsIn(folder).map((name) => textsIn(join(folder, name))))

test('a keeper with a view link saves each change, follows a reset, and hands the board on after a restart', async () => {
  const [server, folder] = [await serve('--linger-minutes 0'), scratchFolder()]
  const ana = await author(server.localUrl, 'One')
  const first = ana.sharing.links().view
  const keeper = await keep(first, folder, { draw: drawSvg })
  await ana.untilSaved()
  await ana.sharing.resetLinks(ana.status().peers.map(({ subject }) => subject))
  ana.board.edit((edit) => edit.setTitle('Plan'))
  ana.add('Two')
  await ana.untilSaved()
  expect(await contentsOf(folder)).toEqual([['One', 'Two']])
  expect(readFileSync(join(folder, backupsIn(folder)[0].replace('zip', 'svg')), 'utf8')).toContain('Two')
  await Promise.all([ana.leave(), keeper.stop()])
  await server.stop('SIGKILL')
  await server.start()

  const again = await keep(first, folder)
  const newcomer = await openBoard(ana.sharing.links().view)
  await newcomer.close()

  expect(newcomer.shapes().map(({ text }) => text)).toEqual(['One', 'Two'])
  expect(filesIn(folder).join()).toMatch(/^keeper.json,plan-\w+.svg,plan-\w+.zip$/)
  expect([...keeper.warnings, ...again.warnings]).toEqual([])
})

test('a wiped board is in a dated copy, and a keeper that is left out of a reset says so', async () => {
  const [server, folder] = [await serve(), scratchFolder()]
  const ana = await author(server.localUrl, 'Precious')
  const keeper = await keep(ana.sharing.links().edit, folder)
  await ana.untilSaved()
  ana.board.edit((edit) => edit.remove(ana.board.all().map(({ id }) => id)))
  await ana.untilSaved()
  await ana.sharing.resetLinks([])

  await expect(keeper.running).rejects.toMatchObject({ code: 'reset' })
  const copy = join(
    folder,
    readdirSync(folder, { recursive: true }).find((name) => name.endsWith('-1-shapes.zip')),
  )
  expect([await contentsOf(folder), await textsIn(copy)]).toEqual([[[]], ['Precious']])
  const versions = await listVersions((await UnpackedBoard.read(copy)).database)
  expect(versions).toContainEqual(expect.objectContaining({ reason: 'named', shapeCount: 1 }))
})

test('a keeper picks up a team’s new board, follows a reset that it slept through, and replaces a damaged file', async () => {
  const [server, folder] = [await serve(), scratchFolder()]
  const owner = await new TeamOwner(server.localUrl).start()
  onTestFinished(() => owner.stop())
  const { view } = owner.team.opened.sharing.links()
  const keeper = await keep(view, folder)
  await expect
    .poll(() => owner.team.roster.members().map(({ profile }) => profile.name))
    .toEqual(['Owner', 'Keeper'])
  const [plan] = await Promise.all([owner.makeBoard('Plan', 'One'), owner.makeBoard('Retro', 'Fine')])
  await expect.poll(() => contentsOf(folder)).toEqual([[], ['One'], ['Fine']])
  await keeper.stop()
  await owner.write(plan, 'Plan', ['Two'])
  await owner.resetLinks()
  await owner.write(plan, 'Plan', ['Three'])
  writeFileSync(join(folder, backupsIn(folder)[2]), 'PK, and no more')

  const again = await keep(view, folder)

  await expect.poll(() => contentsOf(folder)).toEqual([[], ['One', 'Two', 'Three'], ['Fine']])
  expect(again.warnings).toEqual([expect.stringMatching(/^retro-.* renamed to .*unreadable/)])
})

test('when its file cannot grow, the keeper leaves it whole and claims nothing', async () => {
  const [server, folder] = [await serve(), scratchFolder()]
  const ana = await author(server.localUrl, 'Small')
  const args = [
    '-c',
    'ulimit -f 16; exec "$@"',
    'sh',
    process.execPath,
    COMMAND,
    'keep',
    '-',
    '--dir',
    folder,
  ]
  const keeper = new RunningCommand('sh', args, { env: { MESHBOARD_LINK: ana.sharing.links().view } })
  onTestFinished(async () => void (await keeper.stop()))
  await ana.untilSaved()

  const noise = () => Buffer.from(crypto.getRandomValues(new Uint8Array(3000))).toString('hex')
  ana.board.edit((edit) => edit.add(Array.from({ length: 8 }, () => ({ ...NOTE, text: noise() }))))
  await expect.poll(() => keeper.stderr).toContain('could not be saved')

  expect([ana.status().copiesElsewhere, await contentsOf(folder)]).toEqual([0, [['Small']]])
  expect((await keeper.stop('SIGTERM')).status).toBe(0)
  expect(filesIn(folder)).toHaveLength(2)
})
