# Needs the Secret first, and an image that the cluster can pull; see docs/fleets.md.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: throng
spec:
  replicas: 2
  scheduling: Packed
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 27415
          protocol: UDP
      counters:
        rooms:
          count: 0
          capacity: 64 # the same as THRONG_MAX_ROOMS, since the autoscaler counts on it for each new pod
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "27417"
        spec:
          # A Service named throng would otherwise set THRONG_PORT.
          enableServiceLinks: false
          terminationGracePeriodSeconds: 10
          securityContext:
            fsGroup: 10001
          containers:
            - name: server
              image: throng-server:0.2.0
              env:
                - { name: THRONG_AGONES, value: "true" }
                # Browsers have no UDP, so they reach the pod through a hub. Players are given this address too.
                - name: THRONG_HUB
                  valueFrom: { configMapKeyRef: { name: throng-hub, key: address, optional: true } }
                - { name: THRONG_KEY_FILE, value: /secrets/server.key }
                - { name: THRONG_TRUST, value: listed }
                - { name: THRONG_MAX_ROOMS, value: "64" }
                - { name: THRONG_THREADS, value: "1" }
                - { name: THRONG_HTTP_PORT, value: "27417" }
                - { name: THRONG_HTTP_BIND, value: 0.0.0.0 }
                - { name: THRONG_LOG_JSON, value: "true" }
              # No limit on the processor: throttling makes ticks late.
              resources:
                requests: { cpu: "1", memory: 512Mi }
                limits: { memory: 2Gi }
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: { drop: [ALL] }
                seccompProfile: { type: RuntimeDefault }
              volumeMounts:
                - { name: data, mountPath: /data }
                - { name: key, mountPath: /secrets, readOnly: true }
          volumes:
            # Players carry their receipts from pod to pod, so nothing here needs to last.
            - name: data
              emptyDir: {}
            - name: key
              secret:
                secretName: throng-key
                defaultMode: 288 # 0440
