import { readdirSync, utimesSync, writeFileSync } from 'node:fs'
import { hostname } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { lockFolder } from '../../../app/node/keep/folder-lock'
import { removeScratch, scratchFolder } from '../../server/scratch'

afterAll(removeScratch)

const HERE = encodeURIComponent(hostname())
/** No system gives out an id this high. */
const GONE = 2 ** 30

function lockedBy(owner, secondsAgo = 0) {
  const [folder, time] = [scratchFolder(), Date.now() / 1000 - secondsAgo]
  const path = join(folder, `.keeper-${owner}.lock`)
  writeFileSync(path, '')
  utimesSync(path, time, time)
  return folder
}

test.each([
  ['on this machine', `${process.ppid}@${HERE}`],
  ['in another container', `${GONE}@elsewhere`],
])('a keeper %s keeps a second one out of its folder', async (_, owner) => {
  const folder = lockedBy(owner)
  await expect(lockFolder(folder)).rejects.toThrow('another keeper has it')
  expect(readdirSync(folder)).toEqual([`.keeper-${owner}.lock`])
})

test.each([
  ['has just been killed', `${GONE}@${HERE}`, 0],
  ['had this process’s id', `${process.pid}@${HERE}`, 0],
  ['had an id that is in use again', `${process.ppid}@${HERE}`, 90],
  ['has gone quiet on another machine', '1@elsewhere', 90],
])('a keeper that %s leaves its folder free', async (_, owner, secondsAgo) => {
  const folder = lockedBy(owner, secondsAgo)
  const release = await lockFolder(folder)
  expect(readdirSync(folder)).toEqual([`.keeper-${process.pid}@${HERE}.lock`])
  release()
  expect(readdirSync(folder)).toEqual([])
})
