import ClipboardType from '@lucide/svelte/icons/clipboard-type'
import ListTree from '@lucide/svelte/icons/list-tree'
import Network from '@lucide/svelte/icons/network'
import Workflow from '@lucide/svelte/icons/workflow'
import { withContent } from '../../core/board/containers'
import { compareDepth, type Shape } from '../../core/board/shape'
import { writeMermaid } from '../../core/files/diagrams/mermaid/write'
import { t } from '../../core/language/translate'
import type { Editor } from '../../editor/editor'
import { addIcons } from '../commands/icons'
import type { FilePorts } from '../files/ports'
import { copyText } from '../kit/copy-text'
import { openDialog } from '../kit/dialogs'
import { loadOnDemand } from '../kit/on-demand'
import { showError, toast } from '../kit/toasts'

/** The selection with what its frames hold, and the arrows between any two of those. */
function selectedGraph({ board, selection }: Editor): { shapes: readonly Shape[]; arrows: Shape[] } {
  const shapes = withContent(board, selection.now.shapes)
  const ids = new Set<string | undefined>(shapes.map(({ id }) => id))
  const arrows = shapes.flatMap(({ id }) =>
    board.arrowsAt(id).filter(({ start, end }) => start?.shape === id && ids.has(end?.shape)),
  )
  return { shapes, arrows }
}

function copyAsMermaid(editor: Editor): void {
  const { shapes, arrows } = selectedGraph(editor)
  const { text, leftOut } = writeMermaid([...new Set([...shapes, ...arrows])].sort(compareDepth))
  if (!copyText(text)) toast(t('The browser did not allow copying.'), { tone: 'error' })
  else if (leftOut === 0) toast(t('Copied as Mermaid.'), { tone: 'success' })
  else
    toast(
      t(
        'Copied as Mermaid, without {count, plural, one {# shape} other {# shapes}} that a flow chart cannot hold.',
        { count: leftOut },
      ),
    )
}

/** Adds the commands for Mermaid and for laying out. */
export function startDiagrams(ports: FilePorts): void {
  const { editor } = ports
  const isGraph = (): boolean => selectedGraph(editor).arrows.length > 0
  const canLayOut = (): boolean => editor.selection.now.unlocked.length > 0 && isGraph()
  async function layOut(direction: 'TB' | 'LR'): Promise<void> {
    const bounds = (await loadOnDemand(() => import('./lay-out')))?.layOut(editor, direction)
    if (bounds) editor.view.reveal(bounds)
  }
  addIcons({
    'files.mermaid': Workflow,
    'selection.copyMermaid': ClipboardType,
    'arrange.layOutDown': Network,
    'arrange.layOutAcross': ListTree,
  })
  editor.commands.add([
    {
      id: 'files.mermaid',
      section: 'edit',
      label: () => t('Add a Mermaid diagram…'),
      run: () => void openDialog(() => import('./MermaidDialog.svelte'), { ports }),
    },
    {
      id: 'selection.copyMermaid',
      section: 'edit',
      label: () => t('Copy as Mermaid'),
      forViewers: true,
      enabled: isGraph,
      run: () => copyAsMermaid(editor),
    },
    {
      id: 'arrange.layOutDown',
      section: 'arrange',
      label: () => t('Lay out down'),
      enabled: canLayOut,
      run: () => void layOut('TB').catch(showError),
    },
    {
      id: 'arrange.layOutAcross',
      section: 'arrange',
      label: () => t('Lay out across'),
      enabled: canLayOut,
      run: () => void layOut('LR').catch(showError),
    },
  ])
}
