import type { LiveInk } from '../core/board/activity'
import type { Board } from '../core/board/board'
import { onAssetLoaded, whenAssetsLoaded } from '../core/board/drawing/pending-assets'
import { overlaps } from '../core/board/geometry/bounds'
import { CANVAS_COLOR, type Theme } from '../core/board/palette'
import { Arranger, isArrangedAlike } from './arrangement'
import { viewOf, type Camera, type Size } from './camera'
import { appendDiv, appendSvg } from './elements'
import { budgetOf, FrameLoop } from './frame-loop'
import { Handover, HANDOVER_MILLISECONDS, type Making } from './handover'
import { Chrome } from './marks/chrome'
import { WetInk } from './marks/wet-ink'
import { EMPTY_OVERLAY, type Overlay } from './overlay'
import type { PeerLayer } from './peers/peer-layer'
import { isAtWork, looksAlike, type Peer } from './peers/peer'
import type { DecodePicture } from './pictures/decode'
import { PictureCache, type LoadPicture } from './pictures/picture-cache'
import { EVERYWHERE } from './scene'
import { ShapeLayers } from './shape-layers'
import './stage.css'
import type { Finish } from './tiles/painters'
import { viewportOf, type Viewport } from './viewport'

/** The milliseconds that a frame may spend on tiles. */
const BUDGET = { awaited: 60, zooming: 4, moving: 7, still: 13, ahead: 3 }
/** The zoom, or any other input, has come to rest after this long without a change. */
const REST_MILLISECONDS = 120
/** For this long, an awaited view that moves is making room for the controls, and is not in a gesture. */
const SETTLING_MILLISECONDS = 300
/** A font that takes longer is not waited for. */
const FONT_PATIENCE_MILLISECONDS = 1000

/** Shows a board, the editor's overlay and other people. It draws a frame only when one of them changes. */
export class Stage {
  private readonly element: HTMLElement
  private readonly loop = new FrameLoop(() => this.draw())
  private readonly pictures: PictureCache
  private readonly finish: Finish
  private readonly layers: ShapeLayers
  private readonly arranger: Arranger
  private readonly wetInk: WetInk
  private readonly peerGroup: SVGGElement
  private readonly chrome: Chrome
  private readonly inkHandover: Handover<LiveInk>
  private readonly stopListening: () => void
  // Text that is painted as its font arrives has the old font's layout, and can spill out of its bounds.
  private readonly stopWatchingArrivals = onAssetLoaded(() => this.repaintAll())
  private camera: Camera = { x: 0, y: 0, zoom: 1 }
  private size: Size = { width: 0, height: 0 }
  private overlay = EMPTY_OVERLAY
  private peers: readonly Peer[] = []
  private peerLayer: PeerLayer | null = null
  private ratio = 0
  private isArranged = false
  private isPainted = false
  /** The tiles are sharp, and neither they nor the view have changed since. */
  private isSettled = false
  private hasDrawn = false
  private hasZoomed = false
  private zoomedAt = -Infinity
  private movedAt = -Infinity
  private awaitedAt = -Infinity
  private waiting: (() => void)[] = []

  constructor(
    host: HTMLElement,
    private readonly board: Board,
    loadPicture: LoadPicture,
    decodePicture: DecodePicture,
  ) {
    this.element = appendDiv(host, 'stage')
    this.pictures = new PictureCache(
      loadPicture,
      decodePicture,
      (ids) => {
        for (const shape of [...board.getMany(ids), ...this.overlay.drafts]) this.layers.invalidate(shape)
        this.unsettle()
      },
      (id) => board.getMany([id]).some((shape) => overlaps(shape, viewOf(this.camera, this.size))),
    )
    this.finish = {
      theme: 'light',
      grid: false,
      marksLinks: true,
      picture: (image, width, shape) => this.pictures.get(image, width, shape.id),
      absenceOf: (image) => this.pictures.absenceOf(image),
    }
    this.layers = new ShapeLayers(this.element, board, this.finish)
    this.wetInk = new WetInk(this.element, board)
    const svg = appendSvg(this.element, 'svg', 'marks')
    this.peerGroup = appendSvg(svg, 'g')
    this.chrome = new Chrome(svg)
    this.arranger = new Arranger(board, () => this.finish.theme)
    this.inkHandover = new Handover((id) => !!board.get(id))
    this.stopListening = board.onChange((changes) => {
      this.layers.noteChanges(changes)
      this.wetInk.noteChanges(changes)
      // While pictures are added one after another, the view never comes to rest.
      if (changes.some(({ before, after }) => !before && after?.image)) this.pictures.makeRoom()
      this.isArranged = this.isPainted = false
      this.loop.request()
    })
    this.setTheme('light')
  }

  setCamera(camera: Camera): void {
    const now = performance.now()
    if (this.waiting.length === 0 || now - this.awaitedAt > SETTLING_MILLISECONDS) {
      this.movedAt = now
      // The first camera is no zoom: there is nothing yet to stretch.
      if (camera.zoom !== this.camera.zoom && this.ratio > 0) this.hasZoomed = true
    }
    this.camera = camera
    this.unsettle()
  }

  setSize(size: Size): void {
    this.size = size
    this.unsettle()
  }

  setTheme(theme: Theme): void {
    this.element.style.background = CANVAS_COLOR[theme]
    this.refinish(theme, this.finish.grid)
  }

  setGrid(grid: boolean): void {
    this.refinish(this.finish.theme, grid)
  }

  setOverlay(overlay: Overlay): void {
    this.isArranged &&= isArrangedAlike(overlay, this.overlay)
    this.overlay = overlay
    this.movedAt = performance.now()
    this.loop.request()
  }

  setPeers(all: readonly Peer[]): void {
    if (all.length > 0 && !this.peerLayer) void this.loadCompany()
    const peers = all.filter(isAtWork)
    const isSame =
      peers.length === this.peers.length && peers.every((peer, at) => looksAlike(peer, this.peers[at]))
    if (isSame) return
    this.peers = peers
    this.loop.request()
  }

  /** Resolves when all that is in view is painted at its true size, with the fonts and pictures at hand. */
  async whenSharp(): Promise<void> {
    const patience = new Promise((resolve) => setTimeout(resolve, FONT_PATIENCE_MILLISECONDS))
    await Promise.race([whenAssetsLoaded(), patience])
    this.hasZoomed = false
    this.zoomedAt = this.movedAt = -Infinity
    this.awaitedAt = performance.now()
    this.loop.request()
    // A hidden tab gets no frames.
    const nudging = setInterval(() => (document.hidden ? this.loop.flush() : this.loop.request()), 100)
    if (this.element.parentNode) await new Promise<void>((resolve) => this.waiting.push(resolve))
    clearInterval(nudging)
  }

  destroy(): void {
    this.loop.stop()
    this.stopListening()
    this.stopWatchingArrivals()
    this.layers.destroy()
    this.pictures.clear()
    this.element.remove()
    this.release()
  }

  private async loadCompany(): Promise<void> {
    // With the server gone, the board and its ink are still shown.
    const loaded = await import('./peers/peer-layer').catch(() => null)
    if (loaded) this.peerLayer ??= new loaded.PeerLayer(this.element, this.peerGroup, this.board)
    this.loop.request()
  }

  private refinish(theme: Theme, grid: boolean): void {
    if (theme === this.finish.theme && grid === this.finish.grid) return
    Object.assign(this.finish, { theme, grid })
    this.repaintAll()
  }

  private repaintAll(): void {
    this.layers.invalidate(EVERYWHERE)
    this.unsettle()
  }

  private unsettle(): void {
    this.isSettled = false
    this.loop.request()
  }

  private release(): void {
    for (const resolve of this.waiting.splice(0)) resolve()
  }

  private followPixelRatio(): void {
    if (this.ratio === devicePixelRatio) return
    this.ratio = devicePixelRatio
    this.isSettled = false
    this.element.style.setProperty('--line', `${Math.max(1, Math.round(this.ratio)) / this.ratio}px`)
    matchMedia(`(resolution: ${this.ratio}dppx)`).addEventListener('change', this.loop.request, {
      once: true,
    })
  }

  private draw(): void {
    this.followPixelRatio()
    const now = performance.now()
    const viewport = viewportOf(this.camera, this.size, this.ratio)
    // Rest is counted from a frame, not from the input, so that a slow frame is not mistaken for a pause.
    if (this.hasZoomed) this.zoomedAt = now
    this.hasZoomed = false
    const isZooming = now - this.zoomedAt < REST_MILLISECONDS
    const isMoving = now - this.movedAt < REST_MILLISECONDS
    const isTiling = this.drawTiles(viewport, isZooming, isMoving, now)
    this.drawInk(viewport, now)
    this.chrome.show(this.overlay, viewport)
    const isGliding = this.peerLayer?.marks.show(this.peers, viewport.camera, this.finish.theme, now)

    if (isTiling || isGliding) this.loop.request()
    else if (isZooming || isMoving)
      this.loop.requestIn(Math.max(this.zoomedAt, this.movedAt) + REST_MILLISECONDS - now)
    else if (this.inkHandover.isWaiting || this.peerLayer?.handover.isWaiting)
      this.loop.requestIn(HANDOVER_MILLISECONDS / 4)
    // Whoever waits for a sharp view need not wait for what lies around it.
    if (this.isPainted && !isZooming && !this.pictures.isBusy) this.release()
    if (this.isPainted && !isZooming && !isTiling && !this.pictures.isBusy) this.pictures.trim()
  }

  /** Returns whether there is more to paint. */
  private drawTiles(viewport: Viewport, isZooming: boolean, isMoving: boolean, now: number): boolean {
    // A stroke or a selection box changes no tile.
    if (isMoving && this.isSettled && this.isArranged && !this.peerLayer) return false
    const usual = isZooming
      ? BUDGET.zooming
      : isMoving || this.peers.length > 0
        ? BUDGET.moving
        : BUDGET.still
    // Nobody is in the middle of a gesture while a view is waited for, and each frame has a cost of its own.
    const isAwaited = !this.hasDrawn || (this.waiting.length > 0 && !isMoving)
    const hasTime = budgetOf(isAwaited ? BUDGET.awaited : usual)
    const hasTimeToSpare = budgetOf(isMoving ? BUDGET.ahead : BUDGET.still)
    this.hasDrawn = true
    if (!this.isArranged) this.layers.arrange(this.arranger.arrange(this.overlay))
    this.isArranged = true
    this.isPainted = this.layers.show(viewport, isZooming, hasTime)
    this.isSettled = this.isPainted && !isZooming
    this.layers.showFloating(
      this.peerLayer?.shapesOf(this.peers, this.isPainted, now) ?? [],
      viewport,
      isZooming,
    )
    return !this.isPainted || (!isZooming && !this.layers.paintAhead(viewport, isMoving, hasTimeToSpare))
  }

  private drawInk(viewport: Viewport, now: number): void {
    const making = (ink: LiveInk, isRemote: boolean): Making<LiveInk> => ({ id: ink.id, item: ink, isRemote })
    const current = this.peers.flatMap(({ activity: { gesture } }) =>
      gesture?.kind === 'ink' ? making(gesture.ink, true) : [],
    )
    if (this.overlay.ink) current.push(making(this.overlay.ink, false))
    const inks = this.inkHandover.update(current, this.isPainted, now).map(({ item }) => item)
    this.wetInk.show(inks, viewport, this.finish.theme)
  }
}
