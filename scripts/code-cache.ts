import type { Plugin } from 'vite'

/** Nearly all of these runs while a board opens. */
const EAGER = ['index', 'room', 'workshop']

/**
 * Has Chromium compile whole files on another thread as they download, and not each function on the page's own thread
 * at its first call. What it keeps for later visits is then whole too: see `signaling/http.ts`.
 */
export function codeCache(): Plugin {
  return {
    name: 'code-cache',
    apply: 'build',
    generateBundle: {
      order: 'post',
      handler(_, bundle) {
        // The hint has to come first.
        for (const file of Object.values(bundle))
          if (file.type === 'chunk' && EAGER.includes(file.name))
            file.code = `//# allFunctionsCalledOnLoad\n${file.code}`
      },
    },
  }
}
