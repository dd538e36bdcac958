import { readFileSync } from 'node:fs'
import { compileMessageOrThrow } from '@lingui/message-utils/compileMessage'
import { Visitor, type Plugin } from 'vite'
import { CATALOGUE_FOLDER, faultsOf, readCatalogues, type Catalogue } from './catalogues.ts'

const COMPILER = /@lingui\/message-utils\/dist\/compileMessage\./
/** Takes the compiler's place: a message is now plain words, or its parts as a JSON list. */
const READER = `export const compileMessage = (message) => message[0] === '[' ? JSON.parse(message) : [message]`

/** A message as the reader takes it. */
function compiled(message: string): string {
  const parts = compileMessageOrThrow(message)
  return parts[0] === message && !message.startsWith('[') ? message : JSON.stringify(parts)
}

function compiledCatalogue(path: string): string {
  const catalogue: Catalogue = JSON.parse(readFileSync(path, 'utf8'))
  return JSON.stringify(Object.fromEntries(Object.entries(catalogue).map((pair) => pair.map(compiled))))
}

/**
 * Parses the message of each `t()` call while building, which spares the first load an ICU parser, and fails
 * the build unless every catalogue translates exactly those messages.
 */
export function compileMessages(): Plugin {
  const messages = new Set<string>()
  return {
    name: 'compile-messages',
    apply: 'build',
    enforce: 'post',
    load: {
      filter: { id: [COMPILER, new RegExp(`${CATALOGUE_FOLDER}/`)] },
      handler: (id) => (COMPILER.test(id) ? READER : compiledCatalogue(id)),
    },
    transform: {
      filter: { code: 'language/translate' },
      handler(code) {
        let [rewritten, copiedTo] = ['', 0]
        new Visitor({
          CallExpression: ({ callee, arguments: [message], start }) => {
            if (callee.type !== 'Identifier' || callee.name !== 't') return
            if (message?.type !== 'Literal' || typeof message.value !== 'string')
              return this.error('Give t() its message as a plain string literal.', start)
            messages.add(message.value)
            rewritten += code.slice(copiedTo, message.start) + JSON.stringify(compiled(message.value))
            copiedTo = message.end
          },
        }).visit(this.parse(code))
        return { code: rewritten + code.slice(copiedTo), map: null }
      },
    },
    buildEnd(failure) {
      const faults = Object.entries(readCatalogues()).flatMap(([name, catalogue]) =>
        faultsOf(catalogue, messages).map((fault) => `${CATALOGUE_FOLDER}/${name}: ${fault}`),
      )
      if (faults.length > 0 && !failure) this.error(faults.join('\n'))
    },
  }
}
