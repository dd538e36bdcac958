import { dirname, relative, resolve, sep } from 'node:path'
import js from '@eslint/js'
import svelte from 'eslint-plugin-svelte'
import { defineConfig, globalIgnores } from 'eslint/config'
import globals from 'globals'
import ts from 'typescript-eslint'

const SHARED = ['signaling/protocol', 'signaling/platform']
const inApp = (...folders) => folders.map((folder) => `app/${folder}`)
const inCore = (...folders) => [...SHARED, ...folders.map((folder) => `app/core/${folder}`)]
const aboveCore = (...folders) => [...SHARED, ...inApp('core', ...folders)]

/** What each folder may import, besides itself. The first that a file is in counts. */
const DIRECTIONS = {
  'app/core/language': [],
  'app/core/yjs': inCore(),
  // An envelope names the format of the document that it is from.
  'app/core/access': inCore('board/document/format', 'yjs', 'language'),
  'app/core/board': inCore('yjs', 'language'),
  'app/core/sync': inCore('access', 'board', 'yjs', 'language'),
  'app/core/storage': inCore('access', 'board', 'yjs', 'language'),
  'app/core/agenda': inCore('board', 'language'),
  'app/core/files': inCore('agenda', 'access', 'board', 'yjs', 'language'),
  'app/core/changes': inCore('storage', 'board', 'yjs'),
  'app/core/sharing': inCore('sync', 'storage', 'access', 'board', 'yjs', 'language'),
  'app/core': SHARED,
  // Exports draw with the same painters as the screen.
  'app/raster': aboveCore('render'),
  'app/node': aboveCore('render', 'raster'),
  'app/browser': aboveCore('render', 'raster'),
  'app/render': inCore('board', 'language'),
  'app/editor': [...inCore('board', 'yjs', 'language'), ...inApp('render')],
  'app/workshop': [
    ...inCore('agenda', 'changes', 'sync', 'access', 'board', 'yjs', 'language'),
    ...inApp('editor', 'render'),
  ],
  'app/kiosk': [...inCore('board', 'yjs', 'language', 'screens'), ...inApp('workshop', 'editor')],
  'app/ui': aboveCore('browser', 'render', 'editor', 'workshop', 'kiosk'),
  'app/boot': aboveCore('browser', 'render', 'editor', 'workshop', 'kiosk', 'ui'),
  signaling: [],
}

const fromRoot = (path) => relative(import.meta.dirname, path).replaceAll(sep, '/')
const isIn = (path, folder) => `${path}/`.startsWith(`${folder}/`)

/** Judges the file that an import leads to. `no-restricted-imports` sees only its spelling, and no `import()`. */
const importDirection = {
  create(context) {
    const folder = Object.keys(DIRECTIONS).find((candidate) => isIn(fromRoot(context.filename), candidate))
    function check({ source }) {
      if (!folder || !source?.value?.startsWith('.')) return
      const target = fromRoot(resolve(dirname(context.filename), source.value))
      if (!/^(app|signaling)\//.test(target)) return
      if (![folder, ...DIRECTIONS[folder]].some((allowed) => isIn(target, allowed)))
        context.report({ node: source, message: `${folder} may not import ${target}.` })
    }
    return { 'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration': check }
  },
}

const SVELTE = { regex: '(^|[./])svelte($|/)', message: 'Svelte belongs in app/ui.' }
const Y_INDEXEDDB = { regex: '^y-indexeddb', message: 'Use app/browser/storage/y-indexeddb.ts.' }
const PLATFORMS = {
  regex: '^(idb|y-webrtc|ws|node:.*)($|/)',
  message: 'app/core reaches a platform only through a port.',
}
const INSIDES = {
  regex: '^(yjs/|lib0/(?!(function|object|buffer|encoding|decoding)$))',
  message: 'The insides of Yjs and lib0 belong in app/core/yjs.',
}
const forbid = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] })

/** Globals that only a page or only Node has, and those that reach outside the program. */
const UNPORTABLE = [
  ...Object.keys({ ...globals.browser, ...globals.node }).filter(
    (name) => !(name in globals['shared-node-browser']),
  ),
  ...['fetch', 'WebSocket', 'BroadcastChannel', 'navigator', 'localStorage', 'sessionStorage'],
]

export default defineConfig(
  globalIgnores(['**/dist', '**/node_modules', 'test-results']),
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: { eqeqeq: 'error', '@typescript-eslint/consistent-type-imports': 'error' },
  },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  {
    files: ['{app,signaling,scripts}/**/*.{ts,svelte}'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['{app,signaling}/**/*.ts'],
    ignores: ['**/*.svelte.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  { plugins: { layout: { rules: { importDirection } } }, rules: { 'layout/importDirection': 'error' } },
  { files: ['app/**'], rules: forbid(INSIDES, Y_INDEXEDDB) },
  {
    files: ['app/{browser,node,raster,render,editor,workshop,kiosk}/**'],
    rules: forbid(INSIDES, Y_INDEXEDDB, SVELTE),
  },
  { files: ['app/browser/storage/y-indexeddb.ts'], rules: forbid(INSIDES, SVELTE) },
  {
    files: ['app/core/**'],
    rules: {
      ...forbid(INSIDES, Y_INDEXEDDB, SVELTE, PLATFORMS),
      'no-restricted-globals': ['error', ...new Set(UNPORTABLE)],
    },
  },
  { files: ['app/core/yjs/**'], rules: forbid(Y_INDEXEDDB, SVELTE, PLATFORMS) },
  {
    files: ['app/**'],
    ignores: ['app/core/yjs/**'],
    rules: {
      'no-restricted-syntax': [
        'error',
        ...[
          'MemberExpression[property.name=/^(_item|_map|_start|_transaction|pendingStructs|pendingDs)$/]',
          "MemberExpression[property.name='store']:matches([object.name='doc'], [object.property.name='doc'])",
        ].map((selector) => ({ selector, message: INSIDES.message })),
      ],
    },
  },
)
