# A phone leaves Wi-Fi and goes on over cellular, from a new source port.
format: 1
steps:
  - {at: 0s, set: {delay: 15ms, jitter: 5ms, loss: 0%}}
  - {at: 4s, ramp: {delay: 60ms, jitter: 40ms, loss: 15%}, over: 3s}
  - {at: 7s, cut: 1s}
  - {at: 8s, rebind: true}
  - {at: 8s, set: {delay: 120ms, jitter: 40ms, loss: 3%}}
  - {at: 8s, ramp: {delay: 50ms, jitter: 15ms, loss: 1%}, over: 3s}
