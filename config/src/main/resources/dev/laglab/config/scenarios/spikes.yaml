# The link as it was given, but for a lag spike in the last half second of every five.
format: 1
loop: 5s
steps:
  - {at: 4.5s, set: {delay: 400ms}}
