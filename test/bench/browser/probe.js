// Runs in the page under test, before its own scripts.
;(() => {
  const nextFrame = requestAnimationFrame.bind(window)
  const afterPaint = () => new Promise((resolve) => nextFrame(() => setTimeout(resolve)))
  let frame = 0
  let times = []
  let inputAt = 0
  let drawnAt = 0
  let tasks = []

  for (const type of ['keydown', 'pointerup', 'wheel', 'change'])
    addEventListener(type, () => (inputAt = performance.now()), { capture: true, passive: true })

  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()))
  observer.observe({ type: 'longtask' })

  window.requestAnimationFrame = (run) =>
    nextFrame((time) => {
      run(time)
      drawnAt = performance.now()
    })

  const outcomeOf = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result)
      request.onerror = () => reject(request.error)
    })

  window.probe = {
    outcomeOf,
    afterPaint,
    /** An IndexedDB store, for one transaction. */
    async storeOf(name, store) {
      const database = await outcomeOf(indexedDB.open(name))
      const transaction = database.transaction(store, 'readwrite')
      database.close()
      return transaction.objectStore(store)
    },
    record() {
      times = []
      const tick = (time) => {
        times.push(time)
        frame = nextFrame(tick)
      }
      frame = nextFrame(tick)
    },
    /** The milliseconds between the frames since `record`, up to the one that shows the last input. */
    async intervals() {
      await afterPaint()
      cancelAnimationFrame(frame)
      return times.slice(1).map((time, index) => time - times[index])
    },
    /** The milliseconds from the last input to the end of the next frame. */
    sinceInput: () => afterPaint().then(() => performance.now() - inputAt),
    /** The milliseconds for which the app went on drawing after the last input. */
    drawingAfterInput: () => Math.max(0, drawnAt - inputAt),
    /** The longest task since this was last asked. Browsers report only those over 50 ms, so it may be 0. */
    takeLongestTask() {
      const longest = Math.max(0, ...[...tasks, ...observer.takeRecords()].map(({ duration }) => duration))
      tasks = []
      return longest
    },
    /** An app calls this when its board is ready to be shown. */
    async noteReady(prepare) {
      await afterPaint()
      const paintedAt = performance.now()
      await prepare?.()
      window.probe.paintedAt = paintedAt
    },
  }

  // Meshboard marks when its board is sharp. A script's code is fetched after that, since no person waits for it.
  new PerformanceObserver((list) => {
    if (list.getEntriesByName('painted').length > 0)
      void window.probe.noteReady(() => window.isUnscripted || window.meshboard.ready)
  }).observe({ type: 'mark' })
})()
