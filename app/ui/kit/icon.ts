import type { Component } from 'svelte'

/** A component that draws an icon, such as one from `@lucide/svelte/icons`. */
export type Icon = Component
