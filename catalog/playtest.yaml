# yaml-language-server: $schema=catalog.schema.json
toolset: playtest
runs: server

shared:
  playtest_window: {type: boolean, default: false, description: "Where there is no Xvfb, draw in a real window."}
  game_seed: {type: integer, default: 0, description: Seed of the global random numbers.}
  game_fps: {type: integer, optional: true, min: 1, max: 1000, description: "Fixed frames per second; default: the project's physics tick rate."}

tools:
  - name: launch_game
    description: Start the game with no editor, from the saved files - seeded, at a fixed frame rate, and frozen before its first tick. End it with stop_project.
    keywords: [run, play, headless, deterministic, playtest]
    annotations: [open_world]
    readiness: imported
    timeout: 15m
    params:
      scene_path: {use: scene_path, optional: true, description: "Default: the main scene."}
      seed: {use: game_seed}
      fps: {use: game_fps}
      frozen: {type: boolean, default: true, description: False lets it run in real time at once.}
      render: {type: boolean, default: false, description: "Draw it on a screen that no one sees, for screenshots."}
      allow_window: {use: playtest_window}
    result:
      current_scene: string
      seed: integer
      fps: integer
      frozen: boolean
      pid: integer
    example: {seed: 7}
