# Prometheus alert rules for throng-server, which is expected to be scraped as the job "throng".
groups:
  - name: throng
    rules:
      - alert: ThrongDown
        expr: up{job="throng"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: The server does not answer
          description: Prometheus cannot reach its HTTP port. Check that it is running.
      - alert: ThrongRestarting
        expr: changes(throng_start_time_seconds[30m]) >= 3
        labels: { severity: critical }
        annotations:
          summary: The server keeps restarting
          description: It has started three times in half an hour. Its log and its crash reports say why.
      - alert: ThrongCannotSave
        expr: increase(throng_store_errors_total[5m]) > 0
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: The server cannot write to its database or its backups
          description: Check the disk. The command status gives the cause.
      - alert: ThrongBackupOverdue
        expr: >-
          throng_backup_interval_seconds > 0
          and time() - throng_last_backup_time_seconds > 2 * throng_backup_interval_seconds
        for: 90m
        labels: { severity: warning }
        annotations:
          summary: Two scheduled backups have been missed
          description: The log says why the last one failed.
      - alert: ThrongTicksLate
        expr: rate(throng_late_ticks_total[5m]) / rate(throng_tick_duration_seconds_count[5m]) > 0.05
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over 5% of ticks are late
          description: Players feel it. Lower max_rooms, or give the server more threads.
      - alert: ThrongNearlyFull
        expr: throng_rooms / throng_max_rooms >= 0.9
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Nine tenths of the rooms are in use
          description: Raise max_rooms if the ticks have time to spare, or add a server.
      - alert: ThrongRoundTripsHigh
        expr: >-
          histogram_quantile(0.5, rate(throng_round_trip_seconds_bucket[5m])) > 0.2 and on (job, instance) throng_players >= 4
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Half of the players' round trips are over 200 ms
          description: With so many players affected, the cause is likely the server's own link.
      - alert: ThrongSnapshotsLost
        expr: >-
          rate(throng_lost_snapshot_datagrams_total[5m]) / rate(throng_snapshot_datagrams_total[5m]) > 0.1
          and throng_players >= 4
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over 10% of snapshots are lost
          description: Check the server's link, and throng_socket_buffer_bytes.
      - alert: ThrongRoomFailed
        expr: increase(throng_room_failures_total[15m]) > 0
        labels: { severity: warning }
        annotations:
          summary: An error has closed a room
          description: The log has the error.
      - alert: ThrongReloadFailed
        expr: throng_reload_failed == 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: The last reload was refused
          description: The old settings and mods are in use, and a restart would fail. The log names the mistake.
      - alert: ThrongHubLost
        expr: throng_registered == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The server is not registered with its hub
          description: Invitations through the hub do not work meanwhile.
      - alert: ThrongRconGuessed
        expr: increase(throng_failed_rcon_logins_total[15m]) > 20
        labels: { severity: warning }
        annotations:
          summary: Somebody is guessing the RCON password
          description: Keep RCON on loopback or a private network.
