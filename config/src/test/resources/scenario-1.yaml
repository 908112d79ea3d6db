# Format 1, with every key. This file must keep its meaning.
format: 1
name: Café lift
profiles:
  deep: {profile: shaft, delay: 70}
  shaft: {delay: 40ms, mtu: 1280}
loop: 8s
steps:
  - at: 1s
    set:
      delay: 20ms
  - {at: 2s, ramp: {delay: 120ms}, over: 2s}
  - {at: 5s, cut: 1s}
  - {at: 6s, rebind: true}
  - {at: 7s, set: deep}
