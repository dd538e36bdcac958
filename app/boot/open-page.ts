import { flushSync, mount } from 'svelte'
import { array, string } from 'valibot'
import { putOffFastSignatures } from '../../signaling/protocol/signature'
import { browserPorts } from '../browser/network/ports'
import { hasHomeScreenApps } from '../browser/offline/manifest'
import { browserStore } from '../browser/storage/store'
import { syncTabs } from '../browser/tabs/tabs'
import { addressFor } from '../core/access/address'
import { kindOfLink } from '../core/access/link'
import { arrowTidying } from '../core/board/board-contents'
import { arrangedForms } from '../core/board/kinds/arranged'
import { ruledPaper } from '../core/board/kinds/frame'
import { stencilForms } from '../core/board/kinds/stencil'
import { DEFAULT_STYLE } from '../core/board/style'
import { formattedText } from '../core/board/text/text-block'
import { t } from '../core/language/translate'
import { openBoard, type OpenBoard } from '../core/open-board'
import type { Scripted } from '../core/scripting/meshboard'
import { listRecords } from '../core/storage/library/library'
import { arrivedFonts, measureText, preloadFonts, requestLetters, watchFonts } from '../render/measure'
import App from '../ui/App.svelte'
import { browserEditor } from '../ui/canvas/browser-editor'
import { chromeCommands } from '../ui/chrome/commands'
import { createFiles } from '../ui/files/files'
import { framesCommand } from '../ui/frames/commands'
import { historyCommands } from '../ui/history/commands'
import { homeCommands } from '../ui/home/commands'
import { keepBoardsSafe } from '../ui/home/safekeeping'
import { remember } from '../ui/kit/remembered'
import { showError, toast } from '../ui/kit/toasts'
import { startPrivateNotes } from '../ui/notes/start-private-notes'
import { sharingCommands } from '../ui/sharing/commands'
import { profile, restoreProfile } from '../ui/sharing/profile'
import { loadPageForEachLink, readAddress, type Address } from './address'
import { stayConnected } from './connect'
import { equipWhenUsed, loadEquipment } from './equipment'
import { filePorts } from './file-ports'
import { chooseFirstView } from './first-view'
import { isGuestsPhone } from './guests-phone'
import { offerShapes } from '../ui/shapes/offer'
import { startLater } from './later'
import { reloadWhenServed } from './reload-when-served'
import { rememberSettings } from './settings'

/** Opens the board that the address names, or a new one if it names none, and keeps the address up to date. */
async function restore({ fragment, kiosk, keep, opensWith }: Address): Promise<OpenBoard> {
  const opened = await openBoard(new URL(`./#${fragment}`, location.href).href, {
    store: browserStore,
    network: browserPorts,
    measure: measureText,
    profile,
    syncTabs,
    isUnattended: !!kiosk,
    onStartedOver: () => location.reload(),
    onError: showError,
    ...opensWith,
  })
  opened.stored.access.subscribe((access) => keep(addressFor(access)))
  addEventListener('pagehide', () => opened.stored.saveView())
  opened.stored.hasLeftBehind.listen(() =>
    toast(
      t('Some of your copy from before the new link was not added to the board. All of it is in History.'),
      { sticky: true },
    ),
  )
  keepBoardsSafe(opened.stored)
  // Following a link is a choice to have the board. Back, a reload and a restored session are not.
  const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[]
  if (opened.stored.record.get().binnedAt !== null && visit?.type === 'navigate')
    await opened.stored.putBack()
  return opened
}

/** Where nothing can be stored, a board still works. */
async function leadsHome({ home, fragment }: Address): Promise<boolean> {
  if (home === 'always' || kindOfLink(fragment)) return true
  return !!home && (await listRecords(browserStore).catch(() => [])).length > 0
}

/** Restores, indexes, mounts, and only then connects: no empty canvas flashes, and a stored board never waits for the network. */
export async function openPage(): Promise<Scripted> {
  remember('fonts', arrivedFonts, array(string()))
  const address = /\/screen$/.test(location.pathname)
    ? await (await import('./screen').catch(reloadWhenServed)).startScreen()
    : readAddress()
  loadPageForEachLink()
  restoreProfile()
  if (await leadsHome(address)) throw await (await import('./home')).showHome(address)
  // A new board has no text yet.
  if (address.fragment) preloadFonts(arrivedFonts.get())
  const isInUse = !!(address.fragment || address.kiosk)
  if (isInUse) void loadEquipment()
  // These come in one file with the equipment. If they came after the board, it would be laid out twice.
  if (isInUse)
    for (const part of [arrowTidying, formattedText, arrangedForms, stencilForms, ruledPaper]) part()
  const opened = await restore(address)
  const { stored, sharing } = opened
  if (!address.kiosk && isGuestsPhone(opened.board)) putOffFastSignatures()
  // A newcomer has nothing to paint yet, so the handshake and the usual fonts go on while the page is put up.
  const isNewcomer = !stored.hasBoard && !address.kiosk
  if (isNewcomer) {
    sharing.start()
    for (const emphasis of [undefined, 'bold'] as const)
      requestLetters('a', { font: DEFAULT_STYLE.font, emphasis })
  }
  const kiosk = address.kiosk && (await import('../ui/kiosk/start').catch(reloadWhenServed))
  const board = kiosk?.boardToShow(opened, address) ?? opened.board
  watchFonts(board)
  const editor = browserEditor(board, () => profile.get().name)
  const equip = equipWhenUsed(editor)
  const equipped = isInUse && equip()
  if (!isNewcomer) await equipped
  const ports = filePorts(editor, stored.blobs)
  const files = createFiles(ports)
  if (!address.kiosk) offerShapes(ports)
  editor.commands.add([
    ...homeCommands(stored, board),
    ...chromeCommands(editor),
    ...historyCommands({ stored, editor }),
    framesCommand(editor, stored),
    ...files.commands,
    ...sharingCommands(sharing),
  ])
  // At a walk-up board, one visitor's choices must not become the next one's.
  if (!address.kiosk?.settings.has('reset')) rememberSettings(editor)
  // Waiting for a sharp view has it painted in a few long frames, and not in many short ones.
  chooseFirstView(
    editor,
    stored,
    sharing,
    () => isNewcomer && void whenSharp().then(() => performance.mark('arrived')),
  )
  if (stored.hasBoard && board.size === 0) editor.commands.run('tool.pen')
  const host = { editor, stored, sharing, fragment: address.fragment }
  // Before anything is shown, so that a kiosk's menus are never within reach.
  if (address.kiosk) await kiosk?.startKiosk(host, address.kiosk)
  startPrivateNotes(host)

  const { whenSharp } = mount(App, { target: document.body, props: { editor, stored, sharing, files } })
  flushSync()
  if (!isNewcomer) sharing.start()
  stayConnected(sharing, editor)
  const painted = whenSharp()
  startLater(host, painted, !!address.kiosk)
  if (hasHomeScreenApps())
    void import('./home-screen').then(({ startHomeScreen }) => startHomeScreen(host, address), console.warn)
  if (address.wantsTemplate) void editor.commands.runWhenAdded('work.template')
  await Promise.all([painted, equipped])
  // For profilers and the benchmark.
  performance.mark('painted')
  function zoomToFit(): Promise<void> {
    editor.view.jumpTo(editor.view.fitting())
    return whenSharp()
  }
  return {
    ...opened,
    board,
    ports: { importFile: files.importFile, exportFile: files.exportFile, zoomToFit, equip },
  }
}
