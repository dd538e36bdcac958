// A link leads to a board that needs more than the first load. This runs before the rest of the first load does, so
// that the network fetches the rest while the processor is busy. scripts/bundles.ts lists the files in the page.
if (location.hash) document.head.append(document.querySelector('template')?.content ?? '')
