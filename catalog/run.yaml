# yaml-language-server: $schema=catalog.schema.json
toolset: runtime
runs: server

tools:
  - name: run_project
    description: Play the main scene, or another, from the editor. Returns when the game answers.
    keywords: [start, launch, play, game]
    listed: true
    annotations: [open_world]
    readiness: imported
    gate: window
    timeout: 60s
    params:
      scene_path: {use: scene_path, optional: true}
    result:
      status: {use: status}
      mode: {type: string, default: playing}

  - name: stop_project
    description: Stop the running game.
    keywords: [quit, end, close]
    listed: true
    annotations: [idempotent, open_world]
    readiness: any
    gate: window
    result:
      status: {use: status}
      mode: {type: string, default: editor}
      stopped_after_ms: integer

  - name: start_playing
    description: Presses Play.
    runs: editor
    internal: true
    annotations: []
    timeout: 60s
    params:
      scene_path: {use: scene_path, optional: true}

  - name: stop_playing
    description: Presses Stop.
    runs: editor
    internal: true
    annotations: []

  - name: get_runtime_info
    description: The running game's scene, frame counts and node count.
    runs: game
    annotations: [read_only, idempotent, open_world]
    result:
      fps: number
      physics_frames: integer
      process_frames: integer
      debugger_active: boolean
      current_scene: string
      node_count: integer
