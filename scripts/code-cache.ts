import type { Plugin } from 'vite'

/** Lets Chromium keep the entry compiled, so that a later visit neither parses nor compiles it. */
export function codeCache(): Plugin {
  return {
    name: 'code-cache',
    apply: 'build',
    // Chromium 156 ignores its cache for a module that it parses while downloading, but not for a preloaded script.
    transformIndexHtml: {
      order: 'post',
      handler: (page, { chunk }) =>
        page.replace(
          '<script',
          `<link rel="preload" as="script" crossorigin href="./${chunk?.fileName}">\n    $&`,
        ),
    },
    // Without this hint, which has to come first, V8 caches only what ran before the board began to open.
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        for (const file of Object.values(bundle))
          if (file.type === 'chunk' && file.isEntry) file.code = `//# allFunctionsCalledOnLoad\n${file.code}`
      },
    },
  }
}
