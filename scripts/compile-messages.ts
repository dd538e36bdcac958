import { compileMessageOrThrow } from '@lingui/message-utils/compileMessage'
import { Visitor, type Plugin } from 'vite'

const COMPILER = /@lingui\/message-utils\/dist\/compileMessage\./
/** Takes the compiler's place: a message is now plain words, or its parts as a JSON list. */
const READER = `export const compileMessage = (message) => message[0] === '[' ? JSON.parse(message) : [message]`

/** Parses the message of each `t()` call while building, which spares the first load an ICU parser. */
export function compileMessages(): Plugin {
  return {
    name: 'compile-messages',
    apply: 'build',
    enforce: 'post',
    load: { filter: { id: COMPILER }, handler: () => READER },
    transform: {
      filter: { code: 'language/translate' },
      handler(code) {
        let [compiled, copiedTo] = ['', 0]
        new Visitor({
          CallExpression: ({ callee, arguments: [message], start }) => {
            if (callee.type !== 'Identifier' || callee.name !== 't') return
            if (message?.type !== 'Literal' || typeof message.value !== 'string')
              return this.error('Give t() its message as a plain string literal.', start)
            const parts = compileMessageOrThrow(message.value)
            if (parts[0] === message.value && !message.value.startsWith('[')) return
            compiled += code.slice(copiedTo, message.start) + JSON.stringify(JSON.stringify(parts))
            copiedTo = message.end
          },
        }).visit(this.parse(code))
        return { code: compiled + code.slice(copiedTo), map: null }
      },
    },
  }
}
