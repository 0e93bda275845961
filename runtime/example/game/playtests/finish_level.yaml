version: 1
name: From the menu to the flag, with the coin and no fall
seed: 7
steps:
  - click: Play
  - press: move_right
  - wait_until: {path: /root/Score, property: coins, value: 1}
  - expect_signal: {path: Coin, signal: collected, count: 1}

  # Over the enemy.
  - wait_until: {path: Player, property: "position:x", op: ">=", value: 380}
  - tap: jump
  - wait_until: {path: Player, property: "position:x", op: ">=", value: 600}
    max_frames: 120

  # Onto the ledge.
  - tap: jump
  - wait_until: {path: Player, property: "position:y", op: "<=", value: 364}
    max_frames: 60
    because: a jump must be high enough for the ledge, which is 96 pixels above the ground
  - wait_until: {path: /root/Score, property: finished, value: true}
    max_frames: 120

  - expect_text: You made it!
  - expect: {path: /root/Score, property: falls, value: 0}
  - expect_signal: {path: Player, signal: jumped, count: 2}
