<!-- @component "5 minutes ago", which keeps up with the time. -->
<script lang="ts">
  import { ago, dateAndTime } from '../home/wording'
  import { minute, roughlyAgo } from './wording'

  /** `isExact` is for a comment's own time, as against a stamp's. */
  const { at, isExact }: { at: number; isExact?: boolean } = $props()
  const text = $derived.by(() => (void $minute, isExact ? ago(at) : roughlyAgo(at)))
</script>

<time datetime={new Date(at).toISOString()} title={dateAndTime(at)}>{text}</time>
