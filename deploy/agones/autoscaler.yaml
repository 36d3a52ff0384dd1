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
      minCapacity: 80 # two pods
      maxCapacity: 28000 # 350 pods of 80: 25,000 rooms and that tenth
  sync:
    type: FixedInterval
    fixedInterval:
      seconds: 15
