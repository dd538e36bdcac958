import { afterAll, expect, onTestFinished, test } from 'vitest'
import { openBoard } from '../../app/node/open-board'
import { BackgroundMember } from '../support/background-member'
import { startProxy } from './proxy'
import { lacks, removeScratch } from './scratch'
import { serve } from './serve'

afterAll(removeScratch)

test.skipIf(lacks('nginx'))(
  'behind nginx, visits hand closed boards to scripts that wait on any of three processes (needs nginx)',
  async () => {
    const servers = await Promise.all([1, 2, 3].map(() => serve('--linger-minutes 0')))
    const proxy = await startProxy('nginx-cluster.conf', { upstreams: servers.map(({ port }) => port) })
    onTestFinished(proxy.stop)
    const keeper = new BackgroundMember(`${proxy.origin}/`)
    const texts = Array.from({ length: 12 }, (_, index) => `Board ${index}`)
    const links = await Promise.all(texts.map((text) => keeper.makeBoard(text)))
    const visits = keeper.visit()
    onTestFinished(() => visits.stop())
    const joins = () => servers.map(({ log }) => log.filter(({ event }) => event === 'joined').length)
    // Its first round is over, so only the watch can bring it back.
    await expect.poll(() => joins().reduce((sum, count) => sum + count)).toBe(texts.length)

    const readers = await Promise.all(links.map(({ view }) => openBoard(view)))

    expect(readers.map((reader) => reader.shapes()[0]?.text)).toEqual(texts)
    expect(joins().filter((count) => count > 0).length).toBeGreaterThan(1)
    await Promise.all(readers.map((reader) => reader.close()))
  },
)
