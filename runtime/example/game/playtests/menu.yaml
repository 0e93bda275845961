version: 1
name: The menu starts the level
steps:
  - expect_text: Dusk Hop
  - click: Play
  - wait_until: {path: /root/Level, op: exists}
  - expect_text: "Coins: 0"
