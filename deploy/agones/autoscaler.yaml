apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: throng
spec:
  fleetName: throng
  policy:
    type: Buffer
    buffer:
      bufferSize: 10% # of the fleet is kept Ready
      minReplicas: 2
      maxReplicas: 700
  sync:
    type: FixedInterval
    fixedInterval:
      seconds: 15
