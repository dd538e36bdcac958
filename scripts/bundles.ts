import { fileURLToPath } from 'node:url'
import { normalizePath, type Plugin, type Rolldown } from 'vite'

const APP = normalizePath(fileURLToPath(new URL('../app/', import.meta.url)))

/**
 * Parts that are needed together are sent as one file, with all that they import. Left apart they would be over a
 * hundred, of which plain http fetches six at a time. Each bundle builds on those before it.
 */
const BUNDLES = {
  /** Shows any board, and joins its room. */
  room: [
    'boot/pacing.ts',
    'browser/network/webrtc-link.ts',
    'editor/equip.ts',
    'core/board/arrows/tidier.ts',
    'core/board/guest-edit.ts',
    'core/board/kinds/arranged-forms.ts',
    'core/board/kinds/paper.ts',
    'core/board/kinds/stencil-forms.ts',
    'core/board/table-cells.ts',
    'core/board/text/formatted.ts',
    'core/sync/pictures/exchange.ts',
    'core/sync/room-sync.ts',
    'render/emphasis-files.ts',
    'render/peers/peer-layer.ts',
  ],
  /** Takes a guest as far as their first note. */
  workshop: [
    'ui/join-code/start.ts',
    'ui/notes/QuickNoteDialog.svelte',
    'ui/saving/notices.ts',
    'ui/workshop/start.ts',
  ],
  /** The rest of what a guest works with, which has to be there before the server can go. */
  controls: [
    'boot/prepare-for-outage.ts',
    'boot/visits.ts',
    'core/sync/resetting.ts',
    'ui/commands/CommandMenuSheet.svelte',
    'ui/containers/start.ts',
    'ui/diagrams/start.ts',
    'ui/kit/ConfirmDialog.svelte',
    'ui/kit/PopoverSheet.svelte',
    'ui/kit/replay.ts',
    'ui/shapes/commands.ts',
    'ui/shapes/KindButton.svelte',
    'ui/sharing/AloneNotice.svelte',
    'ui/sharing/ConnectionDialog.svelte',
    'ui/style/AlignButton.svelte',
    'ui/style/PenSheet.svelte',
    'ui/style/SelectionBar.svelte',
    'ui/style/ToolStyle.svelte',
    'ui/voting/BallotDialog.svelte',
    'ui/voting/ResultsDialog.svelte',
    'ui/voting/ResultsPanel.svelte',
  ],
}

/** What app/main.ts asks for at once, in a page that was opened by a link. */
const AHEAD = ['rolldown-runtime', 'room', 'workshop']

function chunkNamed(name: string, files: Rolldown.OutputBundle): Rolldown.OutputChunk {
  const chunk = Object.values(files).find((file) => file.type === 'chunk' && file.name === name)
  if (chunk?.type !== 'chunk') throw new Error(`The build has no chunk named ${name}.`)
  return chunk
}

/** Links that fetch those. In a template they do nothing until a script takes them out. */
function linksAhead(files: Rolldown.OutputBundle): string {
  const links = AHEAD.flatMap((name) => {
    const chunk = chunkNamed(name, files)
    const styles = [...(chunk.viteMetadata?.importedCss ?? [])]
    return [
      `<link rel="modulepreload" crossorigin href="./${chunk.fileName}">`,
      ...styles.map((file) => `<link rel="preload" as="style" crossorigin href="./${file}">`),
    ]
  })
  return `<template>${links.join('')}</template>`
}

export function bundles(): Plugin {
  const groupOf = ([name, parts]: [string, string[]]): Rolldown.CodeSplittingGroup => ({
    name,
    test: (id: string) => parts.some((part) => normalizePath(id) === APP + part),
  })
  const groups: Rolldown.CodeSplittingGroup[] = [
    groupOf(['warm-up', ['boot/warm-up.ts']]),
    { name: 'index', tags: ['$initial'] },
    ...Object.entries(BUNDLES).map(groupOf),
  ]
  return {
    name: 'bundles',
    apply: 'build',
    outputOptions: (options) => ({
      ...options,
      codeSplitting: { groups },
    }),
    transformIndexHtml: {
      order: 'post',
      handler: (page, { bundle = {} }) => {
        const warmUp = `<script type="module" async crossorigin src="./${chunkNamed('warm-up', bundle).fileName}"></script>`
        return page.replace('</head>', `${warmUp}${linksAhead(bundle)}$&`)
      },
    },
  }
}
