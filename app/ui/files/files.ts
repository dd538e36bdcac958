import type { Point } from '../../core/board/geometry/point'
import type { Command } from '../../editor/commands/command'
import { DEFAULT_LOOK, type Format } from '../../core/files/export/request'
import type { Transfer } from '../../core/files/import/transfer'
import { t } from '../../core/language/translate'
import { loadOnDemand } from '../kit/on-demand'
import { runTask, showError } from '../kit/toasts'
import { fileCommands } from './commands'
import type { FilePorts } from './ports'
import { download, loadExporting, loadImporting, prepareImport } from './tasks'

/** The ways in and out of a board. The code for each is fetched when it is first used. */
export interface Files {
  readonly commands: readonly Command[]
  importFile(file: File): Promise<void>
  exportFile(format: Format): Promise<Blob>
  /** Takes whatever is pasted or dropped on the board. */
  receive(transfer: Transfer, at: Point): void
  download(format: Format): Promise<void>
}

/** As `runTask`, for a script: a failure or a cancel is its caller's to handle. */
function runForScript<Result>(message: string, work: Parameters<typeof runTask<Result>>[1]): Promise<Result> {
  return new Promise((resolve, reject) => void runTask(message, (task) => work(task).then(resolve, reject)))
}

export function createFiles(ports: FilePorts): Files {
  ports.editor.commands.addLater(async () =>
    (await loadOnDemand(() => import('../diagrams/start')))?.startDiagrams(ports),
  )
  addEventListener(
    'dragenter',
    ({ dataTransfer }) => dataTransfer?.types.includes('Files') && prepareImport(),
  )
  const whole = { scope: { kind: 'board' }, look: DEFAULT_LOOK } as const
  return {
    commands: fileCommands(ports),
    importFile(file) {
      prepareImport()
      return runForScript(t('Importing…'), async (task) =>
        (await loadImporting()).importFile(ports, file, task),
      )
    },
    exportFile: (format) =>
      runForScript(t('Exporting…'), async (task) =>
        (await loadExporting()).exportFile(ports, { format, ...whole }, task),
      ),
    receive: (transfer, at) =>
      void loadOnDemand(() => import('./pasting'))
        .then((pasting) => pasting?.receive(ports, transfer, at))
        .catch(showError),
    download: (format) => download(ports, { format, ...whole }),
  }
}
