# Format 1, with every key. This file must keep its meaning.
format: 1
traces: [config-1.trace]
profiles:
  hôtel: {profile: dsl, loss: 3%}
scenarios:
  lift:
    steps:
      - {at: 10s, cut: 3s}
routes:
  Café:
    listen: 9000
    to: localhost:7777
    link: {profile: fiber, mtu: 1280, outage: [5s+1s, 9s+1s], seed: 7}
    scenario: Lift
    clients:
      - {session: 2, link: 3g}
      - {address: 10.0.0.0/24, link: {delay: 80ms}}
      - {address: "[::1]:5000", link: HÔTEL}
  voice:
    listen: 0.0.0.0:9001
    to: "[::1]:7778"
    link: down-trace=config-1.trace
    scenario: {loop: 5s, steps: [{at: 4s, rebind: true}]}
    tcp: yes
    follow_port: true
    source-per-client: false
    Idle-Timeout: 30s
    max-sessions: 8
