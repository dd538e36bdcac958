<!-- @component The buttons for formatted text, in the bar by the shape that is being typed in. -->
<script lang="ts">
  import Baseline from '@lucide/svelte/icons/baseline'
  import Bold from '@lucide/svelte/icons/bold'
  import Code from '@lucide/svelte/icons/code'
  import Heading1 from '@lucide/svelte/icons/heading-1'
  import Heading2 from '@lucide/svelte/icons/heading-2'
  import Heading3 from '@lucide/svelte/icons/heading-3'
  import Italic from '@lucide/svelte/icons/italic'
  import Link from '@lucide/svelte/icons/link'
  import List from '@lucide/svelte/icons/list'
  import ListIndentDecrease from '@lucide/svelte/icons/list-indent-decrease'
  import ListIndentIncrease from '@lucide/svelte/icons/list-indent-increase'
  import ListOrdered from '@lucide/svelte/icons/list-ordered'
  import ListTodo from '@lucide/svelte/icons/list-todo'
  import RemoveFormatting from '@lucide/svelte/icons/remove-formatting'
  import Sigma from '@lucide/svelte/icons/sigma'
  import SquareCode from '@lucide/svelte/icons/square-code'
  import SquareSigma from '@lucide/svelte/icons/square-sigma'
  import Strikethrough from '@lucide/svelte/icons/strikethrough'
  import Underline from '@lucide/svelte/icons/underline'
  import { isListed, isVerbatim, type BlockFormat } from '../../core/board/text/paragraphs'
  import { t } from '../../core/language/translate'
  import type { Editor } from '../../editor/editor'
  import type { Icon } from '../kit/icon'
  import IconButton from '../kit/IconButton.svelte'
  import BarPopover from '../style/BarPopover.svelte'
  import Swatches from '../style/Swatches.svelte'
  import { isBlock, selectedBlock, selectedFormat, setFormat, setLanguage } from './format-commands'
  import { FORMAT_ACTIONS } from './format-keys'
  import { openField } from './rich-field'

  // prettier-ignore
  const LANGUAGES = [
    'bash', 'c', 'cpp', 'csharp', 'css', 'diff', 'go', 'html', 'java', 'javascript', 'json', 'kotlin', 'php', 'python',
    'ruby', 'rust', 'sql', 'swift', 'typescript', 'yaml',
  ]

  const { editor }: { editor: Editor } = $props()
  const editing = $derived(editor.text.current)
  const shown = $derived($openField?.shown)
  const format = $derived($shown ? selectedFormat($shown.state) : {})
  const line: BlockFormat = $derived($shown ? selectedBlock($shown.state) : {})
  const isSource = $derived(isVerbatim(line))
</script>

{#snippet action(name: keyof typeof FORMAT_ACTIONS, icon: Icon, pressed?: boolean, disabled = false)}
  {const { label, keys, run } = $derived(FORMAT_ACTIONS[name])}
  <IconButton
    label={label()}
    shortcut={keys}
    {icon}
    {pressed}
    {disabled}
    onclick={() => $openField?.run(run)}
  />
{/snippet}

{#snippet colors(name: 'color' | 'highlight', label: string)}
  {const choose = (color: string): unknown =>
    $openField?.run(setFormat(name, color === 'none' ? null : color))}
  <fieldset disabled={isSource}>
    <legend class="muted">{label}</legend>
    <Swatches
      role={name === 'color' ? 'ink' : 'note'}
      value={format[name] ?? 'none'}
      allowsNone
      onchoose={choose}
      onslide={choose}
    />
  </fieldset>
{/snippet}

{#if $editing && $openField}
  {@render action('bold', Bold, !!format.bold, isSource)}
  {@render action('italic', Italic, !!format.italic, isSource)}
  <BarPopover label={t('More formatting')} icon={Baseline}>
    <div>
      {@render action('underline', Underline, !!format.underline, isSource)}
      {@render action('strike', Strikethrough, !!format.strike, isSource)}
      {@render action('code', Code, !!format.code, isSource)}
      {@render action('math', Sigma, !!format.math, isSource)}
      {@render action('clear', RemoveFormatting)}
    </div>
    {@render colors('color', t('Colour of the letters'))}
    {@render colors('highlight', t('Highlight'))}
  </BarPopover>
  <BarPopover label={t('Headings and lists')} icon={List}>
    <div>
      {@render action('heading1', Heading1, isBlock(line, 'heading1'))}
      {@render action('heading2', Heading2, isBlock(line, 'heading2'))}
      {@render action('heading3', Heading3, isBlock(line, 'heading3'))}
      {@render action('codeBlock', SquareCode, isBlock(line, 'code'))}
      {@render action('mathBlock', SquareSigma, isBlock(line, 'math'))}
    </div>
    <div>
      {@render action('bullet', List, isBlock(line, 'bullet'))}
      {@render action('number', ListOrdered, isBlock(line, 'number'))}
      {@render action('todo', ListTodo, isBlock(line, 'todo'))}
      {@render action('outdent', ListIndentDecrease, undefined, !line.indent)}
      {@render action('indent', ListIndentIncrease, undefined, !isListed(line))}
    </div>
    {#if line.block === 'code'}
      <select
        aria-label={t('Language of the code')}
        value={line.language ?? ''}
        onchange={({ currentTarget }) => (
          $openField.run(setLanguage(currentTarget.value)),
          $openField.focus()
        )}
      >
        <option value="">{t('No syntax colours')}</option>
        {#each new Set([...LANGUAGES, line.language ?? 'bash']) as language (language)}
          <option>{language}</option>
        {/each}
      </select>
    {/if}
  </BarPopover>
  <IconButton
    label={t('Link')}
    shortcut="Mod+K"
    icon={Link}
    pressed={!!format.link}
    disabled={isSource}
    onclick={() => $openField.editLink()}
  />
{/if}

<style>
  div {
    display: flex;
    gap: 2px;
  }

  fieldset {
    padding: 0;
    border: 0;
  }

  fieldset:disabled {
    opacity: 0.4;
  }

  legend {
    padding: 0 var(--space-1) 2px;
    font-size: var(--text-small);
  }

  select {
    height: var(--control);
    padding-inline: var(--space-1);
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    color: inherit;
    font: inherit;
  }
</style>
