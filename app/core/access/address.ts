import type { Access, Grant } from './keys'
import { fragmentOf } from './link'

/** A link to give to someone. It leaves out the base's query, which holds one tab's settings. */
export function linkTo(grant: Grant, base: string): string {
  const url = new URL(base)
  url.search = ''
  url.hash = fragmentOf(grant)
  return url.href
}

/** What the address bar shows. People copy it, so it never holds the owner's secret. */
export const addressFor = ({ editor, viewer }: Access): string => `#${fragmentOf(editor ?? viewer)}`

/** The links that a role can give: its own, and those below it. */
export interface Links {
  readonly owner?: string
  readonly edit?: string
  readonly view: string
}

export function linksOf({ owner, editor, viewer }: Access, base: string): Links {
  return {
    ...(owner && { owner: linkTo(owner, base) }),
    ...(editor && { edit: linkTo(editor, base) }),
    view: linkTo(viewer, base),
  }
}
