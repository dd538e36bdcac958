<!-- @component "5 minutes ago", which keeps up with the time. -->
<script lang="ts">
  import { ago, dateAndTime } from '../home/wording'
  import { minute } from './wording'

  const { at }: { at: number } = $props()
  const text = $derived.by(() => (void $minute, ago(at)))
</script>

<time datetime={new Date(at).toISOString()} title={dateAndTime(at)}>{text}</time>
