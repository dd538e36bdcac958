rule_files: [../../deploy/alerts.yml]
evaluation_interval: 1m
tests:
  - name: steady gaps fire, and clear when they stop; a stray one does not
    interval: 1m
    input_series:
      - { series: 'meshboard_sequence_gaps_total{instance="busy"}', values: 0+3x20 60x20 }
      - { series: 'meshboard_sequence_gaps_total{instance="calm"}', values: 0x10 2x30 }
    alert_rule_test:
      - { eval_time: 6m, alertname: MeshboardSequenceGaps, exp_alerts: [] }
      - eval_time: 18m
        alertname: MeshboardSequenceGaps
        exp_alerts:
          - exp_labels: { instance: busy, severity: warning }
            exp_annotations: { summary: Clients of busy keep finding gaps in the relay log. }
      - { eval_time: 35m, alertname: MeshboardSequenceGaps, exp_alerts: [] }

  - name: steady denials fire; a restart does not
    interval: 1m
    input_series:
      - { series: 'meshboard_renewal_denials_total{instance="busy"}', values: 0+2x20 }
      - { series: 'meshboard_renewal_denials_total{instance="restarted"}', values: 500x10 0x10 }
    alert_rule_test:
      - eval_time: 18m
        alertname: MeshboardRenewalsDenied
        exp_alerts:
          - exp_labels: { instance: busy, severity: warning }
            exp_annotations: { summary: busy keeps refusing lease renewals. }

  - name: one snapshot over budget fires for a while
    interval: 1m
    input_series:
      - { series: 'meshboard_snapshots_over_budget_total{instance="busy"}', values: 0x5 1x30 }
    alert_rule_test:
      - { eval_time: 4m, alertname: MeshboardSnapshotOverBudget, exp_alerts: [] }
      - eval_time: 8m
        alertname: MeshboardSnapshotOverBudget
        exp_alerts:
          - exp_labels: { instance: busy, severity: info }
            exp_annotations: { summary: A board on busy could not be held for lack of space. }
      - { eval_time: 30m, alertname: MeshboardSnapshotOverBudget, exp_alerts: [] }
