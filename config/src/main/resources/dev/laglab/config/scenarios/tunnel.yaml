# A train enters a tunnel: the signal fades, is gone for 8 s, and comes back weak.
format: 1
steps:
  - {at: 0s, set: {delay: 50ms, jitter: 15ms, loss: 1%}}
  - {at: 10s, ramp: {delay: 250ms, jitter: 100ms, loss: 40%}, over: 4s}
  - {at: 14s, cut: 8s}
  - {at: 22s, ramp: {delay: 50ms, jitter: 15ms, loss: 1%}, over: 6s}
