# An evening on a shared line, in two minutes: capacity falls, queues grow, and both recover.
format: 1
loop: 2min
steps:
  - {at: 0s, set: {delay: 25ms, jitter: 5ms, loss: 0%, up-rate: 2mbit, down-rate: 10mbit}}
  - at: 10s
    ramp: {delay: 90ms, jitter: 45ms, loss: 3%, up-rate: 128kbit, down-rate: 512kbit}
    over: 40s
  - at: 80s
    ramp: {delay: 25ms, jitter: 5ms, loss: 0%, up-rate: 2mbit, down-rate: 10mbit}
    over: 30s
