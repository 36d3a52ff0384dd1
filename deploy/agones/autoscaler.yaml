apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: throng
spec:
  fleetName: throng
  policy:
    type: Counter
    counter:
      key: rooms
      bufferSize: 10% # of the fleet's rooms are kept free
      minCapacity: 128 # two pods
      maxCapacity: 27840 # 435 pods of 64: 25,000 rooms and that tenth
  sync:
    type: FixedInterval
    fixedInterval:
      seconds: 15
