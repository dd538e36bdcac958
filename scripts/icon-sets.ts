import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import type { Plugin } from 'vite'
import type { IconIndex, IconSetName, IconSource } from '../app/core/icons/catalogue.ts'
import { TEMPLATE_ICON_NAMES } from '../app/workshop/templates/icon-names.ts'

/** A search shows icons from many files, so each is small. */
const FILE_LETTERS = 32_000
/** Every shape holds its own copy of its icon. */
const MAX_ICON_LETTERS = 8000
/** What a board cannot draw. */
const UNDRAWABLE = /<(mask|filter|clipPath|pattern|image|text)| (href|style)=/
const SKIN_TONE = /-(light|medium|dark)$/

interface IconSet {
  readonly from: string
  /** What the picker shows before a search. */
  readonly first: string
  licence(): string
}

const read = (path: string): string => readFileSync(path, 'utf8')

const SETS: Readonly<Record<IconSetName, IconSet>> = {
  symbols: {
    from: 'lucide',
    first:
      'server database cloud globe monitor smartphone user users lock key-round shield mail bell settings file-text folder cpu network',
    licence: () => read('node_modules/@lucide/svelte/LICENSE'),
  },
  logos: {
    from: 'logos',
    first:
      'aws aws-lambda aws-s3 aws-ec2 google-cloud microsoft-azure docker-icon cloudflare-icon github-icon gitlab-icon postgresql redis kafka-icon nginx react nodejs-icon python slack-icon',
    licence: () =>
      'Dedicated to the public domain under CC0 1.0: https://creativecommons.org/publicdomain/zero/1.0/\nEach logo is a trademark of its owner.\n',
  },
  emoji: {
    from: 'fluent-emoji-flat',
    first:
      'thumbs-up thumbs-down red-heart star fire party-popper rocket light-bulb warning check-mark-button cross-mark red-question-mark eyes thinking-face grinning-face crying-face bullseye bug',
    licence: () => read('LICENSE').replace(/^Copyright.*$/m, 'Copyright (c) Microsoft Corporation.'),
  },
}

/** The part of Iconify's format that these sets use. */
interface Iconify {
  readonly width: number
  readonly height: number
  readonly icons: Readonly<Record<string, Partial<IconSource> & { body: string; hidden?: boolean }>>
  readonly aliases?: Readonly<Record<string, { parent: string }>>
}

/** The contents of the picker's files, by name: an index, and the icons as they come, a few to a file. */
export function iconFiles(): Map<string, string> {
  const parts: Record<string, IconSource>[] = []
  const index: IconIndex = { symbols: [], logos: [], emoji: [] }
  for (const [set, { from, first }] of Object.entries(SETS)) {
    const {
      icons,
      aliases = {},
      width,
      height,
    }: Iconify = JSON.parse(read(`node_modules/@iconify-json/${from}/icons.json`))
    const otherNames = new Map(Object.entries(aliases).map(([alias, { parent }]) => [parent, alias]))
    let room = 0
    for (const name of new Set([...first.split(' '), ...Object.keys(icons)])) {
      const icon = icons[name]
      if (!icon || icon.hidden || icon.body.length > MAX_ICON_LETTERS || UNDRAWABLE.test(icon.body)) continue
      if (
        set === 'emoji' &&
        SKIN_TONE.test(name) &&
        icons[name.replace(/(-medium)?-(light|medium|dark)$/, '')]
      )
        continue
      if (room < icon.body.length) {
        parts.push({})
        room = FILE_LETTERS
      }
      room -= icon.body.length
      Object.assign(parts.at(-1) ?? {}, { [name]: { width, height, ...icon } })
      index[set as IconSetName].push([name, parts.length - 1, otherNames.get(name) ?? ''])
    }
  }
  return new Map([
    ['index.json', JSON.stringify(index)],
    ...parts.map((part, place) => [`${place}.json`, JSON.stringify(part)] as const),
  ])
}

export function templateIcons(): Record<string, IconSource> {
  const { icons, width, height }: Iconify = JSON.parse(read('node_modules/@iconify-json/lucide/icons.json'))
  return Object.fromEntries(
    TEMPLATE_ICON_NAMES.map((name) => {
      const icon = icons[name]
      if (!icon) throw new Error(`A template uses the symbol ${name}, which Lucide does not have.`)
      return [name, { width, height, ...icon }]
    }),
  )
}

function licences(): string {
  return Object.values(SETS)
    .map(({ from, licence }) => {
      const { name, author, license } = JSON.parse(read(`node_modules/@iconify-json/${from}/info.json`))
      return `\n## ${name}, by ${author.name} (${license.spdx})\n\n${author.url}\n\n${licence()}`
    })
    .join('')
}

/** Serves the picker's icons as data, which neither the bundler nor the service worker's download has to carry. */
export function iconSets(): Plugin {
  const files = iconFiles()
  const hash = createHash('sha256')
  for (const content of files.values()) hash.update(content)
  const folder = `assets/icons-${hash.digest('hex').slice(0, 8)}/`
  return {
    name: 'icon-sets',
    config: () => ({
      define: { ICON_FOLDER: JSON.stringify(folder), TEMPLATE_ICONS: JSON.stringify(templateIcons()) },
    }),
    configureServer({ middlewares }) {
      middlewares.use(`/${folder}`, ({ url = '' }, response, next) => {
        const content = files.get(url.slice(1))
        if (content) response.end(content)
        else next()
      })
    },
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        for (const [name, source] of files) this.emitFile({ type: 'asset', fileName: folder + name, source })
        const list = bundle['licenses.txt']
        if (list?.type !== 'asset') return this.error('There is no list to add the licences of the icons to.')
        list.source = Buffer.from(list.source).toString() + licences()
      },
    },
  }
}
