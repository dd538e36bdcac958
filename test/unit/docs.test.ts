import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { marked } from 'marked'
import { expect, test } from 'vitest'

const pages = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync('docs', { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => join('docs', name)),
]

function tokensOf(page) {
  const tokens = []
  marked.walkTokens(marked.lexer(readFileSync(page, 'utf8')), (token) => void tokens.push(token))
  return tokens
}

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (page) =>
  tokensOf(page)
    .filter(({ type }) => type === 'heading')
    .map(({ text }) =>
      text
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    )

const linksOf = (page) =>
  tokensOf(page)
    .filter(({ type, href }) => (type === 'link' || type === 'image') && !/^[a-z]+:/.test(href))
    .map(({ href }) => {
      const [path, anchor] = href.split('#')
      return { href, anchor, file: path ? join(dirname(page), path) : page }
    })

test.each(pages)('every relative link in %s leads to a file and a heading that exist', (page) => {
  const broken = linksOf(page).filter(
    ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)),
  )
  expect(broken.map(({ href }) => href)).toEqual([])
})

test('the README links to every page of the manual', () => {
  const linked = ['README.md', ...linksOf('README.md').map(({ file }) => file)]
  expect(pages.filter((page) => !linked.includes(page))).toEqual([])
})
