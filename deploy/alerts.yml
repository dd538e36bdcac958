# Prometheus alert rules. docs/operating/monitoring.md says what to do about each.
groups:
  - name: meshboard
    rules:
      - alert: MeshboardSequenceGaps
        # A client repairs a gap by itself, so only a run of them matters.
        expr: increase(meshboard_sequence_gaps_total[10m]) > 10
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: Clients of {{ $labels.instance }} keep finding gaps in the relay log.
      - alert: MeshboardRenewalsDenied
        expr: increase(meshboard_renewal_denials_total[10m]) > 5
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.instance }} keeps refusing lease renewals.'
      - alert: MeshboardSnapshotOverBudget
        expr: increase(meshboard_snapshots_over_budget_total[15m]) > 0
        labels:
          severity: info
        annotations:
          summary: A board on {{ $labels.instance }} could not be held for lack of space.
