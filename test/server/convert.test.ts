import { execFile } from 'node:child_process'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { PNG } from 'pngjs'
import { afterAll, describe, expect, test } from 'vitest'
import { cleanEnvironment, COMMAND } from '../support/server'
import { removeScratch, scratchFolder } from './scratch'

afterAll(removeScratch)

const FLOW = 'flowchart LR\n  A[Größe] --> B{"`**Ready?**`"} --> C[完了]\n  A --> C'

/** With `null` for input, standard input stays open. */
function convert(cwd: string, flags: string, input: string | null = '') {
  return new Promise<{ status: number; output: string; errors: string }>((resolve) => {
    const child = execFile(
      process.execPath,
      [COMMAND, 'convert', ...flags.split(' ')],
      { cwd, env: cleanEnvironment() },
      (error, output, errors) => resolve({ status: Number(error?.code ?? 0), output, errors }),
    )
    if (input !== null) child.stdin!.on('error', () => {}).end(input)
  })
}

describe.concurrent('meshboard convert', () => {
  test('the same diagram gives the same SVG, through pipes or into a file', async () => {
    const folder = scratchFolder()
    const [piped, saved] = await Promise.all([
      convert(folder, '- - --format svg', FLOW),
      convert(folder, '- flow.svg --json', FLOW),
    ])
    expect(piped).toEqual({ status: 0, errors: '', output: readFileSync(join(folder, 'flow.svg'), 'utf8') })
    expect(piped.output).toMatch(/@font-face.*font-weight:700.*Größe.*Ready\?.*完了/s)
    const bytes = Buffer.byteLength(piped.output)
    expect(JSON.parse(saved.output)).toEqual({
      file: 'flow.svg',
      format: 'svg',
      bytes,
      shapes: 6,
      notices: [],
    })
  })

  test('a table becomes a PDF, and that a PNG with the table on it', async () => {
    const folder = scratchFolder()
    expect(await convert(folder, '- table.pdf', 'Name,Role\nAda,Lead')).toMatchObject({
      status: 0,
      errors: '',
    })
    expect(await convert(folder, 'table.pdf table.png')).toEqual({ status: 0, output: '', errors: '' })
    const { data, width, height } = PNG.sync.read(readFileSync(join(folder, 'table.png')))
    // Above the page there is only its frame's name.
    const onPage = data.subarray(4 * width * Math.floor(height / 2))
    expect(onPage.filter((level) => level < 80).length).toBeGreaterThan(300)
  })

  test('what a format cannot hold is said on standard error', async () => {
    const { status, errors } = await convert(scratchFolder(), '- flow.csv', FLOW)
    expect([status, errors]).toEqual([0, expect.stringContaining('Left out of this file')])
  })

  test('a damaged file is named, and leaves the last output as it was', async () => {
    const folder = scratchFolder()
    writeFileSync(join(folder, 'plan.excalidraw'), '{"type":"excalidraw","elements":[')
    writeFileSync(join(folder, 'plan.svg'), 'earlier')
    const { status, output } = await convert(folder, 'plan.excalidraw plan.svg --json')
    const error = { code: 'file', message: expect.stringMatching(/^plan\.excalidraw: .*cut short/) }
    expect([status, JSON.parse(output)]).toEqual([3, { error }])
    expect(readFileSync(join(folder, 'plan.svg'), 'utf8')).toBe('earlier')
  })

  test('the thread that reads a diagram has its name, and gives the line of a fault', async () => {
    const folder = scratchFolder()
    writeFileSync(join(folder, 'plan.mmd'), '\n\nA --> B')
    const outcome = await convert(folder, 'plan.mmd out.svg')
    expect(outcome).toMatchObject({
      status: 3,
      errors: expect.stringMatching(/line \d must start with its kind/),
    })
  })

  test.each([
    ['- out.docx', 2, 'give --format'],
    ['out.svg ./out.svg', 2, 'would replace the input'],
    ['absent.mmd out.svg', 3, 'absent.mmd cannot be read: no such file'],
    ['- out.svg --timeout 0.01', 4, 'Allow more with --timeout'],
  ])('%s ends with %i, and says why', async (flags, status, words) => {
    const folder = scratchFolder()
    const outcome = await convert(folder, flags, null)
    expect(outcome).toEqual({ status, output: '', errors: expect.stringContaining(words) })
    expect(existsSync(join(folder, 'out.svg'))).toBe(false)
  })
})
