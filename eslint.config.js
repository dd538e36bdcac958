import js from '@eslint/js'
import svelte from 'eslint-plugin-svelte'
import { defineConfig, globalIgnores } from 'eslint/config'
import globals from 'globals'
import ts from 'typescript-eslint'

/** Each folder of the app that knows nothing of Svelte, and the folders that it may import. */
const CORE = {
  language: [],
  board: ['language'],
  access: ['language'],
  render: ['board', 'language'],
  editor: ['render', 'board', 'language'],
  sync: ['access', 'board', 'language'],
  storage: ['access', 'board', 'language'],
  // Exports draw with the same painters as the screen.
  files: ['render', 'access', 'board', 'language'],
  workshop: ['editor', 'render', 'sync', 'access', 'board', 'language'],
  kiosk: ['workshop', 'editor', 'board', 'language'],
  offline: [],
}
const LAYERS = { ...CORE, ui: Object.keys(CORE), boot: ['ui', ...Object.keys(CORE)] }

const forbid = (...patterns) => ({ 'no-restricted-imports': ['error', { patterns }] })

const importDirections = Object.entries(LAYERS).map(([layer, allowed]) => {
  const others = Object.keys(LAYERS).filter((other) => other !== layer && !allowed.includes(other))
  const patterns = [
    { regex: '\\.\\./signaling/(?!protocol/|platform/)', message: 'The app imports only these two.' },
  ]
  if (others.length > 0) {
    patterns.push({ regex: `^(\\.\\./)+(${others.join('|')})/`, message: `${layer}/ may not import this.` })
  }
  if (layer in CORE) {
    patterns.push({ regex: '(^|\\.)svelte($|/)', message: 'Svelte belongs in ui/.' })
  }
  return { files: [`app/${layer}/**`], rules: forbid(...patterns) }
})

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
  importDirections,
  {
    files: ['app/core/board/**'],
    rules: { 'no-restricted-globals': ['error', 'window', 'document', 'fetch', 'WebSocket'] },
  },
  {
    files: ['signaling/**'],
    rules: forbid({ regex: '\\.\\./app/', message: 'The server never imports the app.' }),
  },
)
