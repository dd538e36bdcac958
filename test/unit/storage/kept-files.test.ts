import { expect, test } from 'vitest'
import { surplusCopies } from '../../../app/node/keep/dated-copies'
import { backupName, codeIn, codeOf } from '../../../app/node/keep/file-names'

const HOUR = 3600_000
const START = Date.UTC(2030, 0, 1)
const copyAt = (time, shapes) =>
  `${new Date(time).toISOString().slice(0, 19).replaceAll(':', '-')}Z-plan-2-${shapes}-shapes.zip`

test('two years of copies thin to a few dozen, among them the board from before a wipe', () => {
  let names = ['notes.txt']
  for (let hour = 0; hour < 2 * 365 * 24; hour += 5) {
    const now = START + hour * HOUR
    names.push(copyAt(now, hour === 100 ? 500 : 3))
    const surplus = surplusCopies(names, now)
    names = names.filter((name) => !surplus.includes(name))
    expect(names.at(-1)).toBe(copyAt(now, hour === 100 ? 500 : 3))
  }
  expect(names).toEqual(expect.arrayContaining(['notes.txt', copyAt(START + 100 * HOUR, 500)]))
  expect(names.length).toBeGreaterThan(45)
  expect(names.length).toBeLessThan(60)
})

test.each(['../../etc/passwd', '', '-rf', 'a\nb\0c', '𠮷'.repeat(200), 'C:\\con'])(
  'the title %j gives a plain name',
  (title) => {
    const name = backupName(title, codeOf('room'))
    expect(name).toMatch(/^[\p{L}\p{N}][\p{L}\p{N}-]+\.zip$/u)
    expect(Buffer.byteLength(name)).toBeLessThan(200)
    expect(codeIn(name)).toBe(codeOf('room'))
  },
)
