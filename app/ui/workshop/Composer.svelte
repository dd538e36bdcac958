<!-- @component A field for a few lines, which Enter sends. -->
<script lang="ts">
  import SendHorizontal from '@lucide/svelte/icons/send-horizontal'
  import { tick } from 'svelte'
  import { mentionBefore } from '../../core/changes/mentions'
  import { t } from '../../core/language/translate'
  import type { Activities } from '../../workshop/activities'
  import NameChoices from '../comments/NameChoices.svelte'
  import Button from '../kit/Button.svelte'

  interface Props {
    label: string
    drafts: Activities['drafts']
    /** What is typed is kept among the drafts under this name, so that it outlasts the popup and a reload. */
    name: string
    maxlength: number
    /** The people to offer after an `@`. */
    names?: () => readonly string[]
    disabled?: boolean
    onsend: (text: string) => void
    /** Takes Escape, which otherwise closes what the field is in. */
    oncancel?: () => void
  }

  const MOST_NAMES = 5
  const STEPS: Readonly<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1 }

  const { label, drafts, name, maxlength, names, disabled, onsend, oncancel }: Props = $props()
  const id = $props.id()
  const text = $derived($drafts[name] ?? '')
  let field: HTMLTextAreaElement | undefined = $state()
  /** Null once the offer of names has been turned down. */
  let caret = $state<number | null>(null)
  const begun = $derived(names && caret !== null ? mentionBefore(text, caret) : null)
  const offered = $derived.by(() => {
    const typed = ` ${begun?.typed.toLowerCase()}`
    return begun
      ? (names?.() ?? []).filter((one) => ` ${one.toLowerCase()}`.includes(typed)).slice(0, MOST_NAMES)
      : []
  })
  let active = $derived(offered[0])

  function write(typed: string): void {
    drafts.setKey(name, typed || undefined)
    caret = field?.selectionEnd ?? null
  }

  function send(): void {
    field?.focus()
    const [words, kept] = [text.trim(), name]
    if (!words || disabled) return
    onsend(words)
    drafts.setKey(kept, undefined)
    void tick().then(() => field?.scrollIntoView({ block: 'nearest' }))
  }

  async function mention(chosen: string): Promise<void> {
    if (!begun || caret === null) return
    const start = `${text.slice(0, begun.from)}@${chosen} `
    const whole = start + text.slice(caret)
    if (whole.length <= maxlength) write(whole)
    caret = null
    await tick()
    field?.focus()
    field?.setSelectionRange(start.length, start.length)
  }

  function onkeydown(event: KeyboardEvent): void {
    const { key, shiftKey } = event
    const step = STEPS[key]
    if (active && step) active = offered.at((offered.indexOf(active) + step) % offered.length)
    else if (active && (key === 'Enter' || key === 'Tab') && !shiftKey) void mention(active)
    else if (active && key === 'Escape') caret = null
    else if (oncancel && key === 'Escape') oncancel()
    else if (key === 'Enter' && !shiftKey) send()
    else {
      if (/^(Arrow|Home|End)/.test(key)) caret = null
      return
    }
    event.preventDefault()
    event.stopPropagation()
  }
</script>

<div class="row">
  <textarea
    bind:this={field}
    class="input"
    aria-label={label}
    aria-autocomplete={names && 'list'}
    aria-controls={active && id}
    aria-activedescendant={active && `${id}-${offered.indexOf(active)}`}
    placeholder={label}
    dir="auto"
    rows="3"
    enterkeyhint="send"
    data-autofocus
    {maxlength}
    bind:value={() => text, write}
    onpointerdown={() => (caret = null)}
    {onkeydown}></textarea>
  <Button variant="primary" icon={SendHorizontal} aria-label={t('Send')} {disabled} onclick={send} />
</div>
{#if active}<NameChoices {id} names={offered} {active} onchoose={mention} />{/if}

<style>
  div {
    align-items: end;
  }

  textarea {
    padding-block: var(--space-2);
    resize: none;
  }
</style>
