import { mount } from 'svelte'
import Layers from './ui/kit/Layers.svelte'
import { applyTheme } from './ui/kit/theme'

applyTheme()
mount(Layers, { target: document.body })
