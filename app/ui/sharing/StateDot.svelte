<!-- @component The connection's state, told by shape as well as by colour. -->
<script lang="ts">
  import type { SyncState } from '../../core/sync/status'

  const { state }: { state: SyncState } = $props()
</script>

<span class={state}></span>

<style>
  span {
    flex: none;
    width: 10px;
    height: 10px;
    border: 2px solid;
    border-radius: 50%;
    color: var(--warning);
  }

  .DISCONNECTED {
    color: var(--muted);
  }

  .HANDSHAKING {
    background: linear-gradient(90deg, currentColor 50%, transparent 50%);
  }

  .SYNCED {
    background: currentColor;
    color: var(--success);
  }
</style>
