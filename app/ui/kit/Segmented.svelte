<script lang="ts" module>
  export interface Option<Value> {
    readonly value: Value
    readonly label: string
  }
</script>

<script lang="ts" generics="Choice extends Option<unknown>">
  import type { Snippet } from 'svelte'
  import { tooltip } from './tooltip'

  interface Props {
    label: string
    options: readonly Choice[]
    value: Choice['value'] | undefined
    onchange?: (value: Choice['value']) => void
    /** Shows an option as a picture; its label becomes a tooltip. */
    picture?: Snippet<[Choice]>
  }

  let { label, options, value = $bindable(), onchange, picture }: Props = $props()
  const name = $props.id()

  function choose(option: Choice): void {
    if (onchange) onchange(option.value)
    else value = option.value
  }
</script>

<div role="radiogroup" aria-label={label}>
  {#each options as option (option.value)}
    <label class={{ worded: !picture }}>
      <input
        type="radio"
        {name}
        aria-label={option.label}
        checked={option.value === value}
        onchange={() => choose(option)}
        {@attach picture && tooltip(option.label)}
      />
      {#if picture}{@render picture(option)}{:else}{option.label}{/if}
    </label>
  {/each}
</div>

<style>
  div {
    display: flex;
    padding: 2px;
    border-radius: var(--radius);
    background: var(--sunken);
  }

  label {
    position: relative;
    display: grid;
    flex: 1;
    place-items: center;
    min-height: calc(var(--control) - 4px);
    border-radius: 6px;
    color: var(--muted);
    font-weight: 500;
  }

  .worded {
    flex: auto;
    padding: 0 var(--space-2);
    text-align: center;
  }

  label:hover {
    color: var(--text);
  }

  label:has(:checked) {
    background: light-dark(var(--surface), var(--border));
    box-shadow: var(--shadow);
    color: var(--text);
  }

  input {
    position: absolute;
    z-index: 1;
    inset: 0;
    width: 100%;
    height: 100%;
    margin: 0;
    border-radius: inherit;
    appearance: none;
    cursor: pointer;
  }
</style>
