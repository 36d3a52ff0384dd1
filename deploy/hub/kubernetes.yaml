# Goes in the fleet's namespace, and needs the allocator's certificates first; see docs/fleets.md.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: throng-hub
spec:
  # Two behind one address would each know only half of the hosts. For more load, copy this file under another name.
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app.kubernetes.io/name: throng-hub
  template:
    metadata:
      labels:
        app.kubernetes.io/name: throng-hub
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "27417"
        # Moving it cuts every game that it relays.
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
    spec:
      # A Service named throng would otherwise set THRONG_PORT.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 10
      securityContext:
        fsGroup: 10001
      containers:
        - name: hub
          image: throng-server:0.2.0
          args: [hub]
          env:
            - { name: THRONG_NAME, value: Throng hub }
            - { name: THRONG_WEB_PORT, value: "27415" }
            - { name: THRONG_HTTP_PORT, value: "27417" }
            - { name: THRONG_HTTP_BIND, value: "::" }
            - { name: THRONG_LOG_JSON, value: "true" }
            - name: THRONG_ALLOCATOR
              valueFrom: { configMapKeyRef: { name: throng-allocator, key: url } }
            - { name: THRONG_ALLOCATOR_FLEET, value: throng }
            - name: THRONG_ALLOCATOR_NAMESPACE
              valueFrom: { fieldRef: { fieldPath: metadata.namespace } }
            - { name: THRONG_ALLOCATOR_CERT, value: /allocator/tls.crt }
            - { name: THRONG_ALLOCATOR_KEY, value: /allocator/tls.key }
            - { name: THRONG_ALLOCATOR_CA, value: /allocator/ca.crt }
          ports:
            - { name: hub, containerPort: 27415, protocol: UDP }
            - { name: web, containerPort: 27415, protocol: TCP }
            - { name: health, containerPort: 27417, protocol: TCP }
          readinessProbe:
            httpGet: { path: /readyz, port: health }
            periodSeconds: 2
          livenessProbe:
            httpGet: { path: /healthz, port: health }
            periodSeconds: 5
          # No limit on the processor: throttling delays what it relays.
          resources:
            requests: { cpu: "1", memory: 256Mi }
            limits: { memory: 1Gi }
          securityContext:
            runAsNonRoot: true
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
          volumeMounts:
            - { name: allocator, mountPath: /allocator, readOnly: true }
      volumes:
        - name: allocator
          projected:
            defaultMode: 288 # 0440
            sources:
              - secret:
                  name: allocator-client.default # made by Agones's Helm chart
              - configMap:
                  name: throng-allocator
                  items: [{ key: ca.crt, path: ca.crt }]
---
apiVersion: v1
kind: Service
metadata:
  name: throng-hub
spec:
  type: LoadBalancer
  # A hub tells players each other's addresses. With the default, Cluster, it would see the nodes' instead.
  externalTrafficPolicy: Local
  ipFamilyPolicy: PreferDualStack
  selector:
    app.kubernetes.io/name: throng-hub
  ports:
    - { name: hub, port: 27415, targetPort: hub, protocol: UDP }
    - { name: web, port: 27415, targetPort: web, protocol: TCP }
