# For `promtool test rules`. In each case the alert fires for the instance "ill", and not for "well".
rule_files: [../../../deploy/monitoring/alerts.yaml]
tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="throng",instance="ill"}', values: 1 0x9 }
      - { series: 'up{job="throng",instance="well"}', values: 1 0 1x8 }
    alert_rule_test:
      - alertname: ThrongDown
        eval_time: 5m
        exp_alerts:
          - exp_labels: { job: throng, instance: ill, severity: critical }
            exp_annotations:
              summary: The server does not answer
              description: Prometheus cannot reach its HTTP port. Check that it is running.
  - interval: 1m
    input_series:
      - { series: 'throng_start_time_seconds{job="throng",instance="ill"}', values: 0 60 120 180x9 }
      - { series: 'throng_start_time_seconds{job="throng",instance="well"}', values: 0 0 120x9 }
    alert_rule_test:
      - alertname: ThrongRestarting
        eval_time: 5m
        exp_alerts:
          - exp_labels: { job: throng, instance: ill, severity: critical }
            exp_annotations:
              summary: The server keeps restarting
              description: It has started three times in half an hour. Its log and its crash reports say why.
  - interval: 1m
    input_series:
      - { series: 'throng_store_errors_total{job="throng",instance="ill"}', values: 0+1x20 }
      - { series: 'throng_store_errors_total{job="throng",instance="well"}', values: 0 1x20 }
    alert_rule_test:
      - alertname: ThrongCannotSave
        eval_time: 15m
        exp_alerts:
          - exp_labels: { job: throng, instance: ill, severity: critical }
            exp_annotations:
              summary: The server cannot write to its database or its backups
              description: Check the disk. The command status gives the cause.
  - interval: 1m
    input_series:
      - { series: 'throng_backup_interval_seconds{job="throng",instance="ill"}', values: 600x130 }
      - { series: 'throng_last_backup_time_seconds{job="throng",instance="ill"}', values: 0x130 }
      - { series: 'throng_backup_interval_seconds{job="throng",instance="well"}', values: 600x130 }
      - { series: 'throng_last_backup_time_seconds{job="throng",instance="well"}', values: 0+60x130 }
    alert_rule_test:
      - alertname: ThrongBackupOverdue
        eval_time: 120m
        exp_alerts:
          - exp_labels: { job: throng, instance: ill, severity: warning }
            exp_annotations:
              summary: Two scheduled backups have been missed
              description: The log says why the last one failed.
  - interval: 1m
    input_series:
      - { series: 'throng_late_ticks_total{job="throng",instance="ill"}', values: 0+360x20 }
      - { series: 'throng_tick_duration_seconds_count{job="throng",instance="ill"}', values: 0+3600x20 }
      - { series: 'throng_late_ticks_total{job="throng",instance="well"}', values: 0+36x20 }
      - { series: 'throng_tick_duration_seconds_count{job="throng",instance="well"}', values: 0+3600x20 }
    alert_rule_test:
      - alertname: ThrongTicksLate
        eval_time: 15m
        exp_alerts:
          - exp_labels: { job: throng, instance: ill, severity: warning }
            exp_annotations:
              summary: Over 5% of ticks are late
              description: Players feel it. Lower max_rooms, or give the server more threads.
  - interval: 1m
    input_series:
      - { series: 'throng_rooms{job="throng",instance="ill"}', values: 15x20 }
      - { series: 'throng_max_rooms{job="throng",instance="ill"}', values: 16x20 }
      - { series: 'throng_rooms{job="throng",instance="well"}', values: 14x20 }
      - { series: 'throng_max_rooms{job="throng",instance="well"}', values: 16x20 }
    alert_rule_test:
      - alertname: ThrongNearlyFull
        eval_time: 18m
        exp_alerts:
          - exp_labels: { job: throng, instance: ill, severity: warning }
            exp_annotations:
              summary: Nine tenths of the rooms are in use
              description: Raise max_rooms if the ticks have time to spare, or add a server.
  - interval: 1m
    input_series:
      - { series: 'throng_round_trip_seconds_bucket{job="throng",instance="ill",le="0.2"}', values: 0+10x20 }
      - { series: 'throng_round_trip_seconds_bucket{job="throng",instance="ill",le="0.5"}', values: 0+240x20 }
      - { series: 'throng_round_trip_seconds_bucket{job="throng",instance="ill",le="+Inf"}', values: 0+240x20 }
      - { series: 'throng_players{job="throng",instance="ill"}', values: 4x20 }
      - { series: 'throng_round_trip_seconds_bucket{job="throng",instance="well",le="0.2"}', values: 0+180x20 }
      - { series: 'throng_round_trip_seconds_bucket{job="throng",instance="well",le="0.5"}', values: 0+240x20 }
      - { series: 'throng_round_trip_seconds_bucket{job="throng",instance="well",le="+Inf"}', values: 0+240x20 }
      - { series: 'throng_players{job="throng",instance="well"}', values: 4x20 }
    alert_rule_test:
      - alertname: ThrongRoundTripsHigh
        eval_time: 15m
        exp_alerts:
          - exp_labels: { job: throng, instance: ill, severity: warning }
            exp_annotations:
              summary: Half of the players' round trips are over 200 ms
              description: With so many players affected, the cause is likely the server's own link.
  - interval: 1m
    input_series:
      - { series: 'throng_lost_snapshot_datagrams_total{job="throng",instance="ill"}', values: 0+900x20 }
      - { series: 'throng_snapshot_datagrams_total{job="throng",instance="ill"}', values: 0+4800x20 }
      - { series: 'throng_players{job="throng",instance="ill"}', values: 4x20 }
      - { series: 'throng_lost_snapshot_datagrams_total{job="throng",instance="well"}', values: 0+900x20 }
      - { series: 'throng_snapshot_datagrams_total{job="throng",instance="well"}', values: 0+1200x20 }
      - { series: 'throng_players{job="throng",instance="well"}', values: 1x20 }
    alert_rule_test:
      - alertname: ThrongSnapshotsLost
        eval_time: 15m
        exp_alerts:
          - exp_labels: { job: throng, instance: ill, severity: warning }
            exp_annotations:
              summary: Over 10% of snapshots are lost
              description: Check the server's link, and throng_socket_buffer_bytes.
  - interval: 1m
    input_series:
      - { series: 'throng_room_failures_total{job="throng",instance="ill"}', values: 0x17 1x3 }
      - { series: 'throng_room_failures_total{job="throng",instance="well"}', values: 0 1x20 }
    alert_rule_test:
      - alertname: ThrongRoomFailed
        eval_time: 20m
        exp_alerts:
          - exp_labels: { job: throng, instance: ill, severity: warning }
            exp_annotations:
              summary: An error has closed a room
              description: The log has the error.
  - interval: 1m
    input_series:
      - { series: 'throng_reload_failed{job="throng",instance="ill"}', values: 1x20 }
      - { series: 'throng_reload_failed{job="throng",instance="well"}', values: 1x5 0x15 }
    alert_rule_test:
      - alertname: ThrongReloadFailed
        eval_time: 15m
        exp_alerts:
          - exp_labels: { job: throng, instance: ill, severity: warning }
            exp_annotations:
              summary: The last reload was refused
              description: The old settings and mods are in use, and a restart would fail. The log names the mistake.
  - interval: 1m
    input_series:
      - { series: 'throng_registered{job="throng",instance="ill"}', values: 0x10 }
      - { series: 'throng_registered{job="throng",instance="well"}', values: 1x7 0x3 }
    alert_rule_test:
      - alertname: ThrongHubLost
        eval_time: 10m
        exp_alerts:
          - exp_labels: { job: throng, instance: ill, severity: warning }
            exp_annotations:
              summary: The server is not registered with its hub
              description: Invitations through the hub do not work meanwhile.
  - interval: 1m
    input_series:
      - { series: 'throng_failed_rcon_logins_total{job="throng",instance="ill"}', values: 0+5x15 }
      - { series: 'throng_failed_rcon_logins_total{job="throng",instance="well"}', values: 0 3x15 }
    alert_rule_test:
      - alertname: ThrongRconGuessed
        eval_time: 15m
        exp_alerts:
          - exp_labels: { job: throng, instance: ill, severity: warning }
            exp_annotations:
              summary: Somebody is guessing the RCON password
              description: Keep RCON on loopback or a private network.
