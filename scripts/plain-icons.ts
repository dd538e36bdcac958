import type { Plugin } from 'vite'

type Element = [tag: string, attributes: Record<string, string>]

const markupOf = ([tag, attributes]: Element): string =>
  `<${tag}${Object.entries(attributes)
    .map(([name, value]) => ` ${name}="${value}"`)
    .join('')}/>`

/**
 * Builds each of Lucide's icons as fixed markup, which `theme.css` styles. Lucide's own component works out every
 * attribute as it is shown, for options that no icon here has, and that was a third of the time to put up the controls.
 */
export function plainIcons(): Plugin {
  return {
    name: 'plain-icons',
    apply: 'build',
    enforce: 'pre',
    transform: {
      filter: { id: /@lucide\/svelte\/dist\/icons\/[\w-]+\.svelte$/ },
      handler(source, id) {
        const [, data] = /__iconData = (\{.*\});/.exec(source) ?? []
        if (!data) throw new Error(`No icon was found in ${id}.`)
        const { node }: { node: Element[] } = JSON.parse(data)
        const code = `<svg class="lucide" viewBox="0 0 24 24" aria-hidden="true">${node.map(markupOf).join('')}</svg>`
        return { code, map: null }
      },
    },
  }
}
