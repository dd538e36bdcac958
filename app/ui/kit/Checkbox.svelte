<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements'

  interface Props extends HTMLInputAttributes {
    label: string
    checked?: boolean
  }

  let { label, checked = $bindable(false), ...attributes }: Props = $props()
</script>

<label class="row"><input type="checkbox" bind:checked {...attributes} />{label}</label>

<style>
  label {
    min-height: calc(var(--control) - var(--space-2));
    cursor: pointer;
  }

  input {
    flex: none;
    width: var(--icon);
    height: var(--icon);
    margin: 0;
  }
</style>
