<!-- @component The whole board as a document, with the ways to send it. -->
<script lang="ts">
  import Copy from '@lucide/svelte/icons/copy'
  import Download from '@lucide/svelte/icons/download'
  import { untrack } from 'svelte'
  import { nextTask } from '../../core/board/next-task'
  import { isChartPart } from '../../core/board/voting/spec'
  import { excerptOfBoard } from '../../core/files/export/excerpt'
  import { featuresOn, listOfFeatures } from '../../core/files/export/features'
  import { DEFAULT_LOOK } from '../../core/files/export/request'
  import { LEFT_OUT, writeFile } from '../../core/files/export/write-file'
  import { printers } from '../../browser/files/printers'
  import { partOf } from '../../core/files/job'
  import { inPieces } from '../../core/files/summary/blocks'
  import { asHtml } from '../../core/files/summary/html'
  import { asMarkdown } from '../../core/files/summary/markdown'
  import { asPages } from '../../core/files/summary/pages'
  import { summaryOf } from '../../core/files/summary/summary'
  import { t } from '../../core/language/translate'
  import { namedFile } from '../files/exporting'
  import { saveFile } from '../files/local-disk'
  import type { FilePorts } from '../files/ports'
  import Button from '../kit/Button.svelte'
  import { copyText } from '../kit/copy-text'
  import Dialog from '../kit/Dialog.svelte'
  import { runTask, showError, toast } from '../kit/toasts'

  const FIRST_PIECES = 12

  const { ports, onclose }: { ports: FilePorts; onclose: () => void } = $props()
  const {
    editor: { board },
    pictures,
  } = untrack(() => ports)

  const excerpt = excerptOfBoard(board)
  const blocks = summaryOf(excerpt)
  const pieces = blocks.flatMap(inPieces)
  let rest = $state('')
  // The dialog opens with enough to fill it.
  void nextTask().then(() => (rest = asHtml(pieces.slice(FIRST_PIECES))))
  const leftOut = featuresOn(
    excerpt.shapes.filter((shape) => !isChartPart(shape)),
    LEFT_OUT.markdown,
  )
  const remarks = [
    leftOut.length > 0 && t('Left out: {things}.', { things: listOfFeatures(leftOut) }),
    board.privateNotes.round.get() !== null && t('Private notes are left out until the reveal.'),
  ].filter(Boolean)
  let isPrinting = $state(false)

  function copy(): void {
    if (copyText(asMarkdown(blocks), asHtml(blocks)))
      toast(t('Copied. Paste it into a mail or a document.'), { tone: 'success' })
    else showError(t('The browser did not allow copying. Download it instead.'))
  }

  function save(content: Blob, format: 'markdown' | 'pdf'): void {
    const file = namedFile(content, excerpt.title, format)
    saveFile(file, file.name)
  }

  async function print(): Promise<void> {
    isPrinting = true
    const written = await runTask(t('Exporting…'), async (job) => {
      const pages = { title: excerpt.title, shapes: await asPages(blocks, board, partOf(job, 0, 0.3)) }
      return writeFile('pdf', pages, DEFAULT_LOOK, { get: pictures.get, printers }, partOf(job, 0.3, 1))
    })
    isPrinting = false
    if (written) save(written.content, 'pdf')
  }
</script>

<Dialog title={t('Summary')} description={remarks.join(' ')} size="large" {onclose}>
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <article tabindex="0" aria-label={t('Summary')}>
    <!-- eslint-disable svelte/no-at-html-tags -- asHtml escapes all of a user's words. -->
    {@html asHtml(pieces.slice(0, FIRST_PIECES))}
    {@html rest}
  </article>
  {#snippet actions()}
    <Button icon={Download} onclick={() => save(new Blob([asMarkdown(blocks)]), 'markdown')}>Markdown</Button>
    <Button icon={Download} disabled={isPrinting} onclick={print}>PDF</Button>
    <Button variant="primary" icon={Copy} data-autofocus onclick={copy}>{t('Copy')}</Button>
  {/snippet}
</Dialog>

<style>
  article {
    padding: var(--space-4) min(6%, 48px) var(--space-6);
    overflow: auto;
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    line-height: 1.5;
    user-select: text;
  }

  article :global {
    /* A long summary is laid out only where it is being read. */
    > :nth-child(n + 12) {
      content-visibility: auto;
      contain-intrinsic-block-size: auto 20em;
    }

    :is(h1, h2, h3, h4, h5, h6) {
      margin: 1em 0 0.3em;
      font-size: 1em;
      font-weight: 600;
      line-height: 1.25;
    }

    h1 {
      margin-top: 0.3em;
      font-size: 1.9em;
    }

    h2 {
      font-size: 1.4em;
    }

    h3 {
      font-size: 1.15em;
    }

    :is(p, pre, table) {
      margin-block: 0.5em;
    }

    :is(ul, ol) {
      margin-block: 0.2em;
      padding-inline-start: 1.5em;
      list-style: revert;
    }

    pre {
      white-space: pre-wrap;
    }

    table {
      border-collapse: collapse;
      overflow-wrap: normal;
    }

    :is(th, td) {
      padding: 4px 10px;
      border: 1px solid var(--border-strong);
      text-align: start;
    }

    th {
      background: var(--sunken);
    }

    a {
      color: var(--accent);
    }
  }
</style>
